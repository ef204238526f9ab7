package io.lakehouse.storage.parquet.schema;

import io.lakehouse.storage.type.DataType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a primitive column holds, by its physical type and its annotation. An annotation that is unknown, or that
 * does not suit the physical type, is ignored.
 */
public record StoredType(DataType type, Form form) {
    private static final int UNSIGNED_LONG_DIGITS = 20;
    private static final int UUID_BYTES = 16;

    /** How the physical values stand for those of the type. */
    public enum Form {
        /** The same numbers or bytes. */
        DIRECT,
        /** The same bytes, of a kind that has no order: geometry, geography and intervals. */
        UNORDERED,
        UNSIGNED,
        MILLISECONDS,
        /** A time of day that is finer than our type. */
        NANOSECONDS,
        /** Nanoseconds of the day in eight bytes, then the Julian day in four. */
        INT96,
        BINARY_DECIMAL,
        FLOAT16
    }

    public static StoredType of(ParquetField leaf) {
        SchemaElement element = leaf.element();
        StoredType annotated = null;
        if (element.isSetLogicalType() && element.getLogicalType().isSet()) {
            annotated = ofLogical(leaf, element.getLogicalType());
        } else if (element.isSetConverted_type()) {
            annotated = ofConverted(leaf, element.getConverted_type());
        }
        return annotated == null ? ofPhysical(leaf) : annotated;
    }

    private static StoredType ofPhysical(ParquetField leaf) {
        return switch (leaf.physicalType()) {
            case BOOLEAN -> direct(DataType.BOOLEAN);
            case INT32 -> direct(DataType.INTEGER);
            case INT64 -> direct(DataType.BIGINT);
            case INT96 -> new StoredType(DataType.TIMESTAMP, Form.INT96);
            case FLOAT -> direct(DataType.REAL);
            case DOUBLE -> direct(DataType.DOUBLE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> direct(DataType.fixedBinary(leaf.width()));
        };
    }

    private static @Nullable StoredType ofLogical(ParquetField leaf, LogicalType logical) {
        boolean fixed = leaf.physicalType() == Type.FIXED_LEN_BYTE_ARRAY;
        return switch (logical.getSetField()) {
            case STRING, ENUM, JSON -> text(leaf);
            case DECIMAL ->
                decimal(
                        leaf,
                        logical.getDECIMAL().getPrecision(),
                        logical.getDECIMAL().getScale());
            case DATE -> date(leaf);
            case TIME -> time(leaf, logical.getTIME().getUnit());
            case TIMESTAMP ->
                timestamp(
                        leaf,
                        logical.getTIMESTAMP().getUnit(),
                        logical.getTIMESTAMP().isIsAdjustedToUTC());
            case INTEGER -> integer(leaf, logical.getINTEGER());
            case UNKNOWN -> new StoredType(DataType.NULL, Form.UNORDERED);
            case UUID -> fixed && leaf.width() == UUID_BYTES ? direct(DataType.UUID) : null;
            case FLOAT16 -> fixed && leaf.width() == Short.BYTES ? new StoredType(DataType.REAL, Form.FLOAT16) : null;
            case GEOMETRY, GEOGRAPHY -> unordered(leaf);
            default -> null;
        };
    }

    private static @Nullable StoredType ofConverted(ParquetField leaf, ConvertedType converted) {
        return switch (converted) {
            case UTF8, ENUM, JSON -> text(leaf);
            case DECIMAL ->
                decimal(leaf, leaf.element().getPrecision(), leaf.element().getScale());
            case DATE -> date(leaf);
            case TIME_MILLIS -> time(leaf, TimeUnits.millis());
            case TIME_MICROS -> time(leaf, TimeUnits.micros());
            case TIMESTAMP_MILLIS -> timestamp(leaf, TimeUnits.millis(), true);
            case TIMESTAMP_MICROS -> timestamp(leaf, TimeUnits.micros(), true);
            case INT_8, UINT_8 -> integer(leaf, new IntType((byte) Byte.SIZE, converted == ConvertedType.INT_8));
            case INT_16, UINT_16 -> integer(leaf, new IntType((byte) Short.SIZE, converted == ConvertedType.INT_16));
            case UINT_32 -> integer(leaf, new IntType((byte) Integer.SIZE, false));
            case UINT_64 -> integer(leaf, new IntType((byte) Long.SIZE, false));
            case INTERVAL -> unordered(leaf);
            default -> null;
        };
    }

    private static StoredType direct(DataType type) {
        return new StoredType(type, Form.DIRECT);
    }

    private static boolean isBinary(ParquetField leaf) {
        return leaf.physicalType() == Type.BYTE_ARRAY || leaf.physicalType() == Type.FIXED_LEN_BYTE_ARRAY;
    }

    private static @Nullable StoredType text(ParquetField leaf) {
        return isBinary(leaf) ? direct(DataType.VARCHAR) : null;
    }

    private static @Nullable StoredType unordered(ParquetField leaf) {
        return isBinary(leaf) ? new StoredType(DataType.fixedBinary(leaf.width()), Form.UNORDERED) : null;
    }

    private static @Nullable StoredType date(ParquetField leaf) {
        return leaf.physicalType() == Type.INT32 ? direct(DataType.DATE) : null;
    }

    private static @Nullable StoredType decimal(ParquetField leaf, int precision, int scale) {
        if (isBinary(leaf)) {
            return new StoredType(DataType.decimal(precision, scale), Form.BINARY_DECIMAL);
        }
        boolean integer = leaf.physicalType() == Type.INT32 || leaf.physicalType() == Type.INT64;
        return integer ? direct(DataType.decimal(precision, scale)) : null;
    }

    private static @Nullable StoredType time(ParquetField leaf, TimeUnit unit) {
        if (!unit.isSet() || leaf.physicalType() != (unit.isSetMILLIS() ? Type.INT32 : Type.INT64)) {
            return null;
        }
        return switch (unit.getSetField()) {
            case MILLIS -> new StoredType(DataType.TIME, Form.MILLISECONDS);
            case MICROS -> direct(DataType.TIME);
            case NANOS -> new StoredType(DataType.TIME, Form.NANOSECONDS);
        };
    }

    private static @Nullable StoredType timestamp(ParquetField leaf, TimeUnit unit, boolean instant) {
        if (!unit.isSet() || leaf.physicalType() != Type.INT64) {
            return null;
        }
        if (unit.isSetNANOS()) {
            return direct(instant ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_NANOS);
        }
        DataType type = instant ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP;
        return new StoredType(type, unit.isSetMILLIS() ? Form.MILLISECONDS : Form.DIRECT);
    }

    /** An unsigned number is read as the next wider signed type. */
    private static @Nullable StoredType integer(ParquetField leaf, IntType annotation) {
        boolean signed = annotation.isIsSigned();
        if (leaf.physicalType() == Type.INT64) {
            return signed ? null : new StoredType(DataType.decimal(UNSIGNED_LONG_DIGITS, 0), Form.UNSIGNED);
        }
        if (leaf.physicalType() != Type.INT32) {
            return null;
        }
        return switch (annotation.getBitWidth()) {
            case Byte.SIZE -> direct(signed ? DataType.TINYINT : DataType.SMALLINT);
            case Short.SIZE -> direct(signed ? DataType.SMALLINT : DataType.INTEGER);
            default -> signed ? null : new StoredType(DataType.BIGINT, Form.UNSIGNED);
        };
    }
}
