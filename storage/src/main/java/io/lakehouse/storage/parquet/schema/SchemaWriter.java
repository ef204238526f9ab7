package io.lakehouse.storage.parquet.schema;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.convert.BinaryDecimals;
import io.lakehouse.storage.file.convert.StoredVariants;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.apache.parquet.format.VariantType;

/** Turns a schema into the footer's elements, in the standard layouts and with both generations of annotations. */
public final class SchemaWriter {
    private static final int MAX_INT32_DIGITS = 9;
    private static final int UUID_BYTES = 16;
    private static final byte VARIANT_VERSION = 1;

    private final WriterOptions options;
    private final List<SchemaElement> elements = new ArrayList<>();

    private SchemaWriter(WriterOptions options) {
        this.options = options;
    }

    public static List<SchemaElement> elements(Schema schema, WriterOptions options) {
        SchemaWriter writer = new SchemaWriter(options);
        SchemaElement root = new SchemaElement("table");
        writer.elements.add(root);
        writer.addMembers(root, schema.fields());
        return writer.elements;
    }

    /**
     * The positions of the columns or struct fields that a file stores. A table's fields of the NULL type are left
     * out, as Iceberg asks, unless that would leave an empty group, which Parquet forbids.
     */
    public static List<Integer> storedPositions(List<Field> fields) {
        List<Integer> all = IntStream.range(0, fields.size()).boxed().toList();
        List<Integer> stored = all.stream()
                .filter(i -> fields.get(i).id() == Field.NO_ID
                        || fields.get(i).type().kind() != TypeKind.NULL)
                .toList();
        return stored.isEmpty() ? all : stored;
    }

    private void addMembers(SchemaElement group, List<Field> fields) {
        if (fields.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "Parquet cannot store '" + group.getName() + "', which has no fields");
        }
        List<Integer> positions = storedPositions(fields);
        group.setNum_children(positions.size());
        positions.forEach(position -> add(fields.get(position)));
    }

    private void add(Field field) {
        DataType type = field.type();
        boolean optional = field.nullable() || type.kind() == TypeKind.NULL;
        SchemaElement element = new SchemaElement(field.name())
                .setRepetition_type(optional ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        if (options.storesFieldIds() && field.id() != Field.NO_ID) {
            element.setField_id(field.id());
        }
        String spatialType = options.spatialTypes().get(field.id());
        if (spatialType != null) {
            element.setLogicalType(SpatialTypes.annotation(spatialType));
        }
        elements.add(element);
        switch (type.kind()) {
            case STRUCT -> addMembers(element, type.children());
            case ARRAY -> {
                annotate(element, LogicalType.LIST(new ListType()), ConvertedType.LIST);
                addRepeatedGroup(element, "list", List.of(type.children().get(0).withName("element")));
            }
            case MAP -> {
                annotate(element, LogicalType.MAP(new MapType()), ConvertedType.MAP);
                Field key = type.children().get(0).withName("key").required();
                addRepeatedGroup(
                        element,
                        "key_value",
                        List.of(key, type.children().get(1).withName("value")));
            }
            case VARIANT -> {
                element.setLogicalType(
                        LogicalType.VARIANT(new VariantType().setSpecification_version(VARIANT_VERSION)));
                addMembers(element, StoredVariants.UNSHREDDED.children());
            }
            default -> describePrimitive(element, type);
        }
    }

    private void addRepeatedGroup(SchemaElement parent, String name, List<Field> fields) {
        parent.setNum_children(1);
        elements.add(new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(fields.size()));
        fields.forEach(this::add);
    }

    private void describePrimitive(SchemaElement element, DataType type) {
        element.setType(physicalType(type));
        TypeKind kind = type.kind();
        switch (kind) {
            case NULL -> element.setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case TINYINT -> annotate(element, signedInteger(Byte.SIZE), ConvertedType.INT_8);
            case SMALLINT -> annotate(element, signedInteger(Short.SIZE), ConvertedType.INT_16);
            case VARCHAR -> annotate(element, LogicalType.STRING(new StringType()), ConvertedType.UTF8);
            case DATE -> annotate(element, LogicalType.DATE(new DateType()), ConvertedType.DATE);
            case UUID -> element.setType_length(UUID_BYTES).setLogicalType(LogicalType.UUID(new UUIDType()));
            case TIME ->
                annotate(element, LogicalType.TIME(new TimeType(false, TimeUnits.micros())), ConvertedType.TIME_MICROS);
            case TIMESTAMP, TIMESTAMP_TZ ->
                annotate(
                        element,
                        LogicalType.TIMESTAMP(new TimestampType(kind.isZoned(), TimeUnits.micros())),
                        ConvertedType.TIMESTAMP_MICROS);
            case TIMESTAMP_NANOS, TIMESTAMP_TZ_NANOS ->
                element.setLogicalType(LogicalType.TIMESTAMP(new TimestampType(kind.isZoned(), TimeUnits.nanos())));
            case DECIMAL -> {
                annotate(
                        element,
                        LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())),
                        ConvertedType.DECIMAL);
                element.setPrecision(type.precision()).setScale(type.scale());
                if (type.layout() == Layout.WIDE_DECIMAL || options.fixedLengthDecimals()) {
                    element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(BinaryDecimals.width(type.precision()));
                }
            }
            default -> {
                if (type.precision() > 0) {
                    element.setType_length(type.precision());
                }
            }
        }
    }

    private static Type physicalType(DataType type) {
        return switch (type.layout()) {
            case BOOLEAN -> type.kind() == TypeKind.NULL ? Type.INT32 : Type.BOOLEAN;
            case INT -> Type.INT32;
            case LONG ->
                type.kind() == TypeKind.DECIMAL && type.precision() <= MAX_INT32_DIGITS ? Type.INT32 : Type.INT64;
            case DOUBLE -> type.kind() == TypeKind.REAL ? Type.FLOAT : Type.DOUBLE;
            default ->
                type.kind() == TypeKind.UUID || type.precision() > 0 ? Type.FIXED_LEN_BYTE_ARRAY : Type.BYTE_ARRAY;
        };
    }

    private static LogicalType signedInteger(int bits) {
        return LogicalType.INTEGER(new IntType((byte) bits, true));
    }

    private static void annotate(SchemaElement element, LogicalType logical, ConvertedType converted) {
        element.setLogicalType(logical).setConverted_type(converted);
    }
}
