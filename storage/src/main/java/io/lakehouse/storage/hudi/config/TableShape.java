package io.lakehouse.storage.hudi.config;

import io.lakehouse.storage.avro.AvroRecords;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A table's settings together with the schema of one of its versions.
 *
 * @param name what messages call the table
 * @param avroSchema the schema as it was stored
 */
public record TableShape(String name, TableConfig config, String avroSchema, Schema schema, StoredNames storedNames) {
    public static TableShape of(String name, TableConfig config, String avroSchema) {
        List<Field> fields = new ArrayList<>(columnsOf(name, avroSchema).fields());
        fields.removeIf(field -> MetaColumns.contains(field.name()));
        Map<String, String> comments = SchemaJson.comments(avroSchema);
        fields.replaceAll(field -> field.withComment(comments.get(field.name())));
        if (config.isSet(TableConfig.DROPS_PARTITION_COLUMNS)) {
            Schema declared =
                    columnsOf(name, config.get(TableConfig.CREATE_SCHEMA).orElse(avroSchema));
            for (String partitionField : config.partitionFields()) {
                if (new Schema(fields).indexOf(partitionField) < 0) {
                    fields.add(FieldPath.find(declared, partitionField)
                            .map(FieldPath::leaf)
                            .orElse(Field.of(partitionField, DataType.VARCHAR)));
                }
            }
        }
        return new TableShape(name, config, avroSchema, new Schema(fields).withFreshIds(), StoredNames.UNCHANGED);
    }

    public TableShape withStoredNames(StoredNames names) {
        return new TableShape(name, config, avroSchema, schema, names);
    }

    private static Schema columnsOf(String name, String avroSchema) {
        try {
            return AvroRecords.schemaOf(avroSchema);
        } catch (LakehouseException e) {
            throw e.at("The schema of " + name);
        }
    }

    /** The columns of the record key; none if Hudi generates keys, or takes them from inside structs. */
    public List<Field> key() {
        List<Integer> positions =
                config.keyFields().stream().map(schema::indexOf).toList();
        return positions.contains(-1)
                ? List.of()
                : positions.stream().map(schema::field).toList();
    }

    /** The fields whose larger value wins among the records of one key. */
    public List<FieldPath> ordering() {
        return config.orderingFields().stream()
                .map(field -> FieldPath.find(schema, field)
                        .orElseThrow(() -> TableConfig.unreadableSetting(
                                name, "is ordered by '" + field + "', which is not a column")))
                .toList();
    }

    /** Whether columns may have been renamed, or dropped and added again. */
    public boolean evolvesOnRead() {
        return !storedNames.equals(StoredNames.UNCHANGED);
    }

    public List<PartitionField> partitioning() {
        PartitionField.Transform transform =
                config.hasPlainKeyGenerator() ? PartitionField.Transform.IDENTITY : PartitionField.Transform.UNKNOWN;
        return config.partitionFields().stream()
                .map(field -> new PartitionField(List.of(field.split("\\.")), transform, 0))
                .toList();
    }
}
