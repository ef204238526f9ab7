package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.Schema.Field;

/** The Avro schemas of the manifests and lists that we write. The writers encode fields in exactly this order. */
final class ManifestSchemas {
    private static final Schema BOOLEAN = Schema.create(Schema.Type.BOOLEAN);
    private static final Schema INT = Schema.create(Schema.Type.INT);
    private static final Schema LONG = Schema.create(Schema.Type.LONG);
    private static final Schema STRING = Schema.create(Schema.Type.STRING);
    private static final Schema BYTES = Schema.create(Schema.Type.BYTES);

    private ManifestSchemas() {}

    static Schema manifestList(int formatVersion) {
        List<Field> fields = new ArrayList<>();
        fields.add(required(FieldIds.MANIFEST_PATH, "manifest_path", STRING));
        fields.add(required(FieldIds.MANIFEST_LENGTH, "manifest_length", LONG));
        fields.add(required(FieldIds.SPEC_ID, "partition_spec_id", INT));
        if (formatVersion > 1) {
            fields.add(required(FieldIds.MANIFEST_CONTENT, "content", INT));
            fields.add(required(FieldIds.SEQUENCE_NUMBER, "sequence_number", LONG));
            fields.add(required(FieldIds.MIN_SEQUENCE_NUMBER, "min_sequence_number", LONG));
        }
        fields.add(required(FieldIds.ADDED_SNAPSHOT_ID, "added_snapshot_id", LONG));
        fields.add(required(FieldIds.ADDED_FILES, "added_files_count", INT));
        fields.add(required(FieldIds.EXISTING_FILES, "existing_files_count", INT));
        fields.add(required(FieldIds.DELETED_FILES, "deleted_files_count", INT));
        fields.add(required(FieldIds.ADDED_ROWS, "added_rows_count", LONG));
        fields.add(required(FieldIds.EXISTING_ROWS, "existing_rows_count", LONG));
        fields.add(required(FieldIds.DELETED_ROWS, "deleted_rows_count", LONG));
        Schema summary = recordOf(
                "r" + FieldIds.PARTITION_SUMMARY,
                List.of(
                        required(FieldIds.CONTAINS_NULL, "contains_null", BOOLEAN),
                        optional(FieldIds.CONTAINS_NAN, "contains_nan", BOOLEAN),
                        optional(FieldIds.LOWER_BOUND, "lower_bound", BYTES),
                        optional(FieldIds.UPPER_BOUND, "upper_bound", BYTES)));
        fields.add(list(FieldIds.PARTITIONS, "partitions", summary));
        if (formatVersion > 2) {
            fields.add(optional(FieldIds.MANIFEST_FIRST_ROW_ID, "first_row_id", LONG));
        }
        return recordOf("manifest_file", fields);
    }

    static Schema manifest(int formatVersion, BoundSpec spec) {
        List<Field> fields = new ArrayList<>();
        fields.add(required(FieldIds.STATUS, "status", INT));
        if (formatVersion == 1) {
            fields.add(required(FieldIds.SNAPSHOT_ID, "snapshot_id", LONG));
        } else {
            fields.add(optional(FieldIds.SNAPSHOT_ID, "snapshot_id", LONG));
            fields.add(optional(FieldIds.DATA_SEQUENCE_NUMBER, "sequence_number", LONG));
            fields.add(optional(FieldIds.FILE_SEQUENCE_NUMBER, "file_sequence_number", LONG));
        }
        fields.add(required(FieldIds.DATA_FILE, "data_file", contentFile(formatVersion, spec)));
        return recordOf("manifest_entry", fields);
    }

    private static Schema contentFile(int formatVersion, BoundSpec spec) {
        List<Field> fields = new ArrayList<>();
        if (formatVersion > 1) {
            fields.add(required(FieldIds.CONTENT, "content", INT));
        }
        fields.add(required(FieldIds.FILE_PATH, "file_path", STRING));
        fields.add(required(FieldIds.FILE_FORMAT, "file_format", STRING));
        fields.add(required(FieldIds.PARTITION, "partition", partition(spec)));
        fields.add(required(FieldIds.RECORD_COUNT, "record_count", LONG));
        fields.add(required(FieldIds.FILE_SIZE, "file_size_in_bytes", LONG));
        if (formatVersion == 1) {
            fields.add(required(FieldIds.BLOCK_SIZE, "block_size_in_bytes", LONG));
        }
        fields.add(map(FieldIds.COLUMN_SIZES, "column_sizes", 117, LONG));
        fields.add(map(FieldIds.VALUE_COUNTS, "value_counts", 119, LONG));
        fields.add(map(FieldIds.NULL_COUNTS, "null_value_counts", 121, LONG));
        fields.add(map(FieldIds.NAN_COUNTS, "nan_value_counts", 138, LONG));
        fields.add(map(FieldIds.LOWER_BOUNDS, "lower_bounds", 126, BYTES));
        fields.add(map(FieldIds.UPPER_BOUNDS, "upper_bounds", 129, BYTES));
        fields.add(list(FieldIds.SPLIT_OFFSETS, "split_offsets", LONG));
        fields.add(optional(FieldIds.SORT_ORDER_ID, "sort_order_id", INT));
        if (formatVersion > 1) {
            fields.add(list(FieldIds.EQUALITY_IDS, "equality_ids", INT));
            fields.add(optional(FieldIds.REFERENCED_DATA_FILE, "referenced_data_file", STRING));
        }
        if (formatVersion > 2) {
            fields.add(optional(FieldIds.FIRST_ROW_ID, "first_row_id", LONG));
            fields.add(optional(FieldIds.CONTENT_OFFSET, "content_offset", LONG));
            fields.add(optional(FieldIds.CONTENT_SIZE, "content_size_in_bytes", LONG));
        }
        return recordOf("r" + FieldIds.DATA_FILE, fields);
    }

    private static Schema partition(BoundSpec spec) {
        List<Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int i = 0; i < spec.size(); i++) {
            int id = spec.field(i).id();
            String name = avroName(spec.field(i).name());
            fields.add(optional(id, names.add(name) ? name : name + "_" + id, partitionType(id, spec.type(i))));
        }
        return recordOf("r" + FieldIds.PARTITION, fields);
    }

    /** Escapes what Avro allows in no name, in the way that other Iceberg writers do. */
    private static String avroName(String name) {
        StringBuilder escaped = new StringBuilder(name.matches("(?s)[0-9].*") ? "_" : "");
        for (int i = 0; i < name.length(); i++) {
            String letter = name.substring(i, i + 1);
            escaped.append(letter.matches("\\w") ? letter : String.format("_x%X", (int) name.charAt(i)));
        }
        return escaped.toString();
    }

    private static Schema partitionType(int id, DataType type) {
        int fixedSize = PartitionValues.fixedSize(type);
        Schema stored = fixedSize > 0 ? Schema.createFixed("fixed_" + id, null, null, fixedSize) : BYTES;
        return switch (type.kind()) {
            case BOOLEAN -> BOOLEAN;
            case INTEGER -> INT;
            case BIGINT -> LONG;
            case REAL -> Schema.create(Schema.Type.FLOAT);
            case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
            case VARCHAR -> STRING;
            case VARBINARY -> stored;
            case UUID -> annotated(stored, "uuid");
            case DECIMAL -> LogicalTypes.decimal(type.precision(), type.scale()).addToSchema(stored);
            case DATE -> annotated(Schema.create(Schema.Type.INT), "date");
            case TIME -> annotated(Schema.create(Schema.Type.LONG), "time-micros");
            default -> timestamp(type.kind());
        };
    }

    private static Schema timestamp(TypeKind kind) {
        Schema schema = annotated(
                Schema.create(Schema.Type.LONG), kind.isNanosecond() ? "timestamp-nanos" : "timestamp-micros");
        schema.addProp("adjust-to-utc", kind.isZoned());
        return schema;
    }

    private static Schema annotated(Schema schema, String logicalType) {
        schema.addProp("logicalType", logicalType);
        return schema;
    }

    /** The id of each list's element follows the list's own. */
    private static Field list(int id, String name, Schema element) {
        Schema array = Schema.createArray(element);
        array.addProp("element-id", id + 1);
        return optional(id, name, array);
    }

    /** The id of each map's value follows that of its key. */
    private static Field map(int id, String name, int keyId, Schema value) {
        Schema pair = recordOf(
                "k" + keyId + "_v" + (keyId + 1),
                List.of(required(keyId, "key", INT), required(keyId + 1, "value", value)));
        return optional(id, name, annotated(Schema.createArray(pair), "map"));
    }

    private static Schema recordOf(String name, List<Field> fields) {
        return Schema.createRecord(name, null, null, false, fields);
    }

    private static Field required(int id, String name, Schema type) {
        return withId(id, new Field(name, type));
    }

    private static Field optional(int id, String name, Schema type) {
        Schema union = Schema.createUnion(Schema.create(Schema.Type.NULL), type);
        return withId(id, new Field(name, union, null, JsonProperties.NULL_VALUE));
    }

    private static Field withId(int id, Field field) {
        field.addProp("field-id", id);
        return field;
    }
}
