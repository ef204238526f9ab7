package io.lakehouse.storage.iceberg.schema;

import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One of a table's schemas.
 *
 * @param spatialTypes by field id, the declared types of the geometry and geography fields, which we see as binary
 */
public record TableSchema(int id, Schema columns, List<Integer> identifierFieldIds, Map<Integer, String> spatialTypes) {
    public TableSchema {
        identifierFieldIds = List.copyOf(identifierFieldIds);
        spatialTypes = Map.copyOf(spatialTypes);
    }

    public static TableSchema of(int id, Schema columns) {
        return new TableSchema(id, columns, List.of(), Map.of());
    }

    public TableSchema withId(int newId) {
        return new TableSchema(newId, columns, identifierFieldIds, spatialTypes);
    }

    public TableSchema withColumns(Schema newColumns) {
        Map<Integer, String> remaining = new HashMap<>(spatialTypes);
        remaining.keySet().removeIf(fieldId -> newColumns.findById(fieldId).isEmpty());
        return new TableSchema(id, newColumns, identifierFieldIds, remaining);
    }

    /** The fields at every depth, parents first. */
    public Stream<Field> allFields() {
        return flatten(columns.fields());
    }

    private static Stream<Field> flatten(List<Field> fields) {
        return fields.stream()
                .flatMap(field ->
                        Stream.concat(Stream.of(field), flatten(field.type().children())));
    }

    /**
     * Whether rows written under another of the table's schemas have a meaning under this one, nulls apart. They have
     * none if the table was replaced in between, or if this schema has the narrower types.
     */
    public boolean canRead(TableSchema written) {
        return columns.fields().stream()
                        .anyMatch(
                                column -> written.columns.findById(column.id()).isPresent())
                && allFields()
                        .allMatch(field -> written.columns.findById(field.id()).stream()
                                .allMatch(stored -> holds(field.type(), stored.type())));
    }

    private static boolean holds(DataType type, DataType stored) {
        return stored.kind().isNested()
                ? stored.kind() == type.kind()
                : stored.equals(type) || SchemaChanges.isWidening(stored, type);
    }

    public int highestFieldId() {
        return allFields().mapToInt(Field::id).max().orElse(0);
    }

    /** The names from the column down to this field, joined by dots. */
    public String qualifiedName(int fieldId) {
        return columns.pathTo(fieldId).stream().map(Field::name).collect(joining("."));
    }
}
