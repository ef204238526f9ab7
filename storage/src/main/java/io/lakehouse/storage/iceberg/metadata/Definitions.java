package io.lakehouse.storage.iceberg.metadata;

import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.PartitionSpec;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.json.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Every schema, partition spec and sort order that a table has had, and which of each is current. */
public record Definitions(
        List<TableSchema> schemas,
        int schemaId,
        int lastColumnId,
        List<PartitionSpec> specs,
        int specId,
        int lastPartitionFieldId,
        List<SortOrder> sortOrders,
        int sortOrderId) {
    static final Definitions NONE =
            new Definitions(List.of(), -1, 0, List.of(), -1, PartitionSpec.FIRST_FIELD_ID - 1, List.of(), -1);

    public Definitions {
        schemas = List.copyOf(schemas);
        specs = List.copyOf(specs);
        sortOrders = List.copyOf(sortOrders);
    }

    public TableSchema schema() {
        return schema(schemaId);
    }

    public TableSchema schema(int id) {
        return find(schemas, schema -> schema.id() == id, "schema " + id);
    }

    public PartitionSpec spec() {
        return spec(specId);
    }

    public PartitionSpec spec(int id) {
        return find(specs, spec -> spec.id() == id, "partition spec " + id);
    }

    public SortOrder sortOrder() {
        if (sortOrderId == SortOrder.UNSORTED.id()) {
            return SortOrder.UNSORTED;
        }
        return find(sortOrders, order -> order.id() == sortOrderId, "sort order " + sortOrderId);
    }

    /** The given schema if it has this field, or else the newest one that had it. */
    public Optional<TableSchema> schemaWith(int fieldId, TableSchema preferred) {
        if (preferred.columns().findById(fieldId).isPresent()) {
            return Optional.of(preferred);
        }
        return schemas.stream()
                .filter(schema -> schema.columns().findById(fieldId).isPresent())
                .max(Comparator.comparingInt(TableSchema::id));
    }

    /** A spec with the types of a schema; a source column that it lacks has the last type that it had. */
    public BoundSpec bind(int id, TableSchema schema) {
        return BoundSpec.of(
                spec(id),
                sourceId -> schemaWith(sourceId, schema)
                        .flatMap(found -> found.columns().findById(sourceId)));
    }

    private static <T> T find(List<T> candidates, Predicate<T> wanted, String description) {
        return candidates.stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow(() -> Json.corrupt("the table's metadata does not list " + description));
    }
}
