package io.lakehouse.storage.arrow.internal;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.extension.UuidType;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** Describes our columns in Arrow's terms. */
public final class ArrowSchemas {
    static final String EXTENSION_NAME_KEY = ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME;
    static final String VARIANT_EXTENSION = "arrow.parquet.variant";
    static final String VARIANT_METADATA = "metadata";
    static final String VARIANT_VALUE = "value";
    static final int DECIMAL_BITS = 128;

    private static final String FIELD_ID_KEY = "PARQUET:field_id";

    private ArrowSchemas() {}

    public static Schema describe(List<io.lakehouse.storage.type.Field> fields) {
        return new Schema(fields.stream().map(ArrowSchemas::describe).toList());
    }

    private static Field describe(io.lakehouse.storage.type.Field field) {
        Map<String, String> metadata = new HashMap<>();
        if (field.id() != io.lakehouse.storage.type.Field.NO_ID) {
            metadata.put(FIELD_ID_KEY, Integer.toString(field.id()));
        }
        if (field.type().kind() == TypeKind.VARIANT) {
            metadata.put(EXTENSION_NAME_KEY, VARIANT_EXTENSION);
        }
        FieldType type = new FieldType(field.nullable(), arrowType(field.type()), null, metadata);
        return new Field(field.name(), type, children(field.type()));
    }

    private static List<Field> children(DataType type) {
        List<Field> children =
                type.children().stream().map(ArrowSchemas::describe).toList();
        return switch (type.kind()) {
            case MAP ->
                List.of(new Field(
                        MapVector.DATA_VECTOR_NAME, FieldType.notNullable(ArrowType.Struct.INSTANCE), children));
            case VARIANT ->
                List.of(
                        Field.notNullable(VARIANT_METADATA, ArrowType.Binary.INSTANCE),
                        Field.notNullable(VARIANT_VALUE, ArrowType.Binary.INSTANCE));
            default -> children;
        };
    }

    private static ArrowType arrowType(DataType type) {
        return switch (type.kind()) {
            case NULL -> ArrowType.Null.INSTANCE;
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT -> new ArrowType.Int(Byte.SIZE, true);
            case SMALLINT -> new ArrowType.Int(Short.SIZE, true);
            case INTEGER -> new ArrowType.Int(Integer.SIZE, true);
            case BIGINT -> new ArrowType.Int(Long.SIZE, true);
            case REAL -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), DECIMAL_BITS);
            case VARCHAR -> ArrowType.Utf8.INSTANCE;
            case VARBINARY -> ArrowType.Binary.INSTANCE;
            case UUID -> UuidType.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, Long.SIZE);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case TIMESTAMP_NANOS -> new ArrowType.Timestamp(TimeUnit.NANOSECOND, null);
            case TIMESTAMP_TZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
            case TIMESTAMP_TZ_NANOS -> new ArrowType.Timestamp(TimeUnit.NANOSECOND, "UTC");
            case INTERVAL_YEAR_MONTH -> new ArrowType.Interval(IntervalUnit.YEAR_MONTH);
            case INTERVAL_DAY_TIME -> new ArrowType.Duration(TimeUnit.MICROSECOND);
            case ARRAY -> ArrowType.List.INSTANCE;
            case MAP -> new ArrowType.Map(false);
            case STRUCT, VARIANT -> ArrowType.Struct.INSTANCE;
        };
    }
}
