package io.lakehouse.storage.table;

import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.type.Schema;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What CREATE TABLE says. The format assigns field ids and resolves the names in the partitioning and the order.
 *
 * @param format the name after {@code USING}; empty for the catalog's default, or that of the table being replaced
 * @param constraints in our SQL; a format that keeps them gives them back from its snapshots
 * @param adoption the existing files that the table starts with
 */
public record TableDefinition(
        Optional<String> format,
        Schema schema,
        List<PartitionField> partitioning,
        List<SortField> sortOrder,
        Optional<String> comment,
        Map<String, String> properties,
        List<Constraint> constraints,
        Optional<Adoption> adoption) {
    public TableDefinition {
        TableLimits.check(schema);
        partitioning = List.copyOf(partitioning);
        sortOrder = List.copyOf(sortOrder);
        properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
        constraints = List.copyOf(constraints);
    }

    /** A table that starts with no files. */
    public TableDefinition(
            Optional<String> format,
            Schema schema,
            List<PartitionField> partitioning,
            List<SortField> sortOrder,
            Optional<String> comment,
            Map<String, String> properties,
            List<Constraint> constraints) {
        this(format, schema, partitioning, sortOrder, comment, properties, constraints, Optional.empty());
    }

    /** A table with no constraints. */
    public TableDefinition(
            Optional<String> format,
            Schema schema,
            List<PartitionField> partitioning,
            List<SortField> sortOrder,
            Optional<String> comment,
            Map<String, String> properties) {
        this(format, schema, partitioning, sortOrder, comment, properties, List.of());
    }

    /** An unpartitioned table with every default. */
    public static TableDefinition of(Schema schema) {
        return new TableDefinition(Optional.empty(), schema, List.of(), List.of(), Optional.empty(), Map.of());
    }

    public TableDefinition withPartitioning(List<PartitionField> fields) {
        return new TableDefinition(format, schema, fields, sortOrder, comment, properties, constraints, adoption);
    }

    /** This definition with further properties, over which its own prevail. */
    public TableDefinition withDefaultProperties(Map<String, String> defaults) {
        Map<String, String> all = new LinkedHashMap<>(defaults);
        all.putAll(properties);
        return new TableDefinition(format, schema, partitioning, sortOrder, comment, all, constraints, adoption);
    }
}
