package io.lakehouse.storage.table;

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
 */
public record TableDefinition(
        Optional<String> format,
        Schema schema,
        List<PartitionField> partitioning,
        List<SortField> sortOrder,
        Optional<String> comment,
        Map<String, String> properties) {
    public TableDefinition {
        partitioning = List.copyOf(partitioning);
        sortOrder = List.copyOf(sortOrder);
        properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    }

    /** An unpartitioned table with every default. */
    public static TableDefinition of(Schema schema) {
        return new TableDefinition(Optional.empty(), schema, List.of(), List.of(), Optional.empty(), Map.of());
    }
}
