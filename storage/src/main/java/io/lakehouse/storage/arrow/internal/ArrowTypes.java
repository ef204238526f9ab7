package io.lakehouse.storage.arrow.internal;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.extension.UuidType;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** Finds the type of ours that holds every value of an Arrow field. */
final class ArrowTypes {
    private static final int UNSIGNED_LONG_DIGITS = 20;

    private ArrowTypes() {}

    static io.lakehouse.storage.type.Field field(Field field, DictionaryProvider dictionaries) {
        return io.lakehouse.storage.type.Field.of(field.getName(), typeOf(field, dictionaries));
    }

    private static DataType typeOf(Field field, DictionaryProvider dictionaries) {
        if (field.getDictionary() != null) {
            return typeOf(
                    dictionaries
                            .lookup(field.getDictionary().getId())
                            .getVector()
                            .getField(),
                    dictionaries);
        }
        ArrowType type = field.getType();
        String extension = field.getMetadata().get(ArrowSchemas.EXTENSION_NAME_KEY);
        if (type instanceof UuidType || UuidType.INSTANCE.extensionName().equals(extension)) {
            return DataType.UUID;
        }
        List<io.lakehouse.storage.type.Field> children = field.getChildren().stream()
                .map(child -> field(child, dictionaries))
                .toList();
        if (ArrowSchemas.VARIANT_EXTENSION.equals(extension)) {
            return variant(field);
        }
        return switch (type.getTypeID()) {
            case Null -> DataType.NULL;
            case Bool -> DataType.BOOLEAN;
            case Int -> integer((ArrowType.Int) type);
            case FloatingPoint ->
                ((ArrowType.FloatingPoint) type).getPrecision() == FloatingPointPrecision.DOUBLE
                        ? DataType.DOUBLE
                        : DataType.REAL;
            case Decimal -> decimal(field, (ArrowType.Decimal) type);
            case Utf8, LargeUtf8, Utf8View -> DataType.VARCHAR;
            case Binary, LargeBinary, BinaryView, FixedSizeBinary -> DataType.VARBINARY;
            case Date -> DataType.DATE;
            case Time -> DataType.TIME;
            case Timestamp -> timestamp((ArrowType.Timestamp) type);
            case Duration -> DataType.INTERVAL_DAY_TIME;
            case Interval -> interval(field, (ArrowType.Interval) type);
            case List, LargeList, FixedSizeList ->
                DataType.array(children.get(0).type());
            case Map ->
                DataType.map(
                        children.get(0).type().childType(0),
                        children.get(0).type().childType(1));
            case Struct -> DataType.struct(children);
            default -> throw unsupported(field);
        };
    }

    private static DataType integer(ArrowType.Int type) {
        return switch (type.getIsSigned() ? type.getBitWidth() : 2 * type.getBitWidth()) {
            case Byte.SIZE -> DataType.TINYINT;
            case Short.SIZE -> DataType.SMALLINT;
            case Integer.SIZE -> DataType.INTEGER;
            case Long.SIZE -> DataType.BIGINT;
            default -> DataType.decimal(UNSIGNED_LONG_DIGITS, 0);
        };
    }

    private static DataType decimal(Field field, ArrowType.Decimal type) {
        if (type.getBitWidth() != ArrowSchemas.DECIMAL_BITS) {
            throw unsupported(field);
        }
        return DataType.decimal(type.getPrecision(), type.getScale());
    }

    private static DataType timestamp(ArrowType.Timestamp type) {
        boolean zoned = type.getTimezone() != null && !type.getTimezone().isEmpty();
        if (type.getUnit() == TimeUnit.NANOSECOND) {
            return zoned ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_NANOS;
        }
        return zoned ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP;
    }

    private static DataType interval(Field field, ArrowType.Interval type) {
        if (type.getUnit() != IntervalUnit.YEAR_MONTH) {
            throw unsupported(field);
        }
        return DataType.INTERVAL_YEAR_MONTH;
    }

    /** A shredded variant has further children, whose values we would lose. */
    private static DataType variant(Field field) {
        List<String> parts = field.getChildren().stream().map(Field::getName).toList();
        if (!parts.equals(List.of(ArrowSchemas.VARIANT_METADATA, ArrowSchemas.VARIANT_VALUE))) {
            throw unsupported(field);
        }
        return DataType.VARIANT;
    }

    private static LakehouseException unsupported(Field field) {
        return new LakehouseException(ErrorCode.UNSUPPORTED, "No SQL type matches the Arrow field " + field);
    }
}
