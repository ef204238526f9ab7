package io.lakehouse.storage.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A view of an encoded variant, or of a value inside one. Nothing is decoded until it is asked for, and every read is
 * checked: damaged bytes raise {@link ErrorCode#CORRUPT_DATA}.
 */
public final class Variant {
    /** How deep objects and arrays may nest. */
    public static final int MAX_DEPTH = 500;

    /** How large a variant that is built here may be. */
    public static final int MAX_BYTES = 64 << 20;

    /** What a value is. {@code NULL} is the variant's own null, as in JSON, and not SQL's. */
    public enum Shape {
        NULL,
        SCALAR,
        OBJECT,
        ARRAY
    }

    private final Metadata metadata;
    private final Span value;
    private final int depth;
    private final int basicType;
    private final int header;

    private Variant(Metadata metadata, Span value, int depth) {
        if (depth > MAX_DEPTH) {
            throw tooDeep();
        }
        int first = (int) value.unsigned(0, 1);
        this.metadata = metadata;
        this.value = value;
        this.depth = depth;
        this.basicType = first & Encoding.TWO_BITS;
        this.header = first >> Encoding.BASIC_TYPE_BITS;
    }

    /** Reads a boxed VARIANT: the metadata directly followed by the value. */
    public static Variant of(Bytes boxed) {
        return of(boxed.array(), 0, boxed.length());
    }

    public static Variant of(byte[] data, int from, int length) {
        Span whole = new Span(data, from, length);
        Metadata metadata = new Metadata(whole);
        return new Variant(metadata, whole.tail(metadata.length()), 0);
    }

    /** Reads a value that is stored apart from its metadata. */
    public static Variant of(byte[] metadata, byte[] value) {
        return new Variant(new Metadata(new Span(metadata, 0, metadata.length)), new Span(value, 0, value.length), 0);
    }

    /** Where the metadata of a boxed VARIANT ends and its value starts. */
    public static int metadataLength(byte[] data, int from, int length) {
        return new Metadata(new Span(data, from, length)).length();
    }

    static LakehouseException tooDeep() {
        return new LakehouseException(
                ErrorCode.LIMIT_EXCEEDED, "A VARIANT value nests deeper than " + MAX_DEPTH + " levels");
    }

    public Shape shape() {
        return switch (basicType) {
            case Encoding.OBJECT -> Shape.OBJECT;
            case Encoding.ARRAY -> Shape.ARRAY;
            default -> basicType == Encoding.PRIMITIVE && header == Primitive.NULL.id ? Shape.NULL : Shape.SCALAR;
        };
    }

    /** The type of a scalar or null. A decimal has as many digits as its value needs. */
    public DataType scalarType() {
        Primitive primitive = primitive();
        if (primitive.kind != TypeKind.DECIMAL) {
            return DataType.of(primitive.kind);
        }
        BigDecimal decimal = decimal(primitive.width);
        return DataType.decimal(Math.max(decimal.precision(), decimal.scale()), decimal.scale());
    }

    /** A scalar, boxed as its {@link #scalarType}; null for null. */
    public @Nullable Object scalar() {
        if (basicType == Encoding.SHORT_STRING) {
            return value.slice(1, header).text();
        }
        Primitive primitive = primitive();
        int width = primitive.width;
        return switch (primitive) {
            case NULL -> null;
            case TRUE -> true;
            case FALSE -> false;
            case INT8, INT16, INT32, DATE -> (int) value.signed(1, width);
            case INT64, TIME, TIMESTAMP, TIMESTAMP_TZ, TIMESTAMP_NANOS, TIMESTAMP_TZ_NANOS -> value.signed(1, width);
            case FLOAT -> (double) Float.intBitsToFloat((int) value.signed(1, width));
            case DOUBLE -> Double.longBitsToDouble(value.signed(1, width));
            case DECIMAL4, DECIMAL8, DECIMAL16 -> decimal(width);
            case BINARY ->
                new Bytes(value.slice(1 + width, value.unsigned(1, width)).copy());
            case STRING -> value.slice(1 + width, value.unsigned(1, width)).text();
            case UUID -> new Bytes(value.slice(1, width).copy());
        };
    }

    /** The number of an object's fields or an array's elements; 0 for anything else. */
    public int size() {
        if (basicType != Encoding.OBJECT && basicType != Encoding.ARRAY) {
            return 0;
        }
        long count = value.unsigned(1, countSize());
        if (count >= value.length()) {
            throw Encoding.corrupt("it claims more members than it has bytes");
        }
        return (int) count;
    }

    /** An array's element, or the value of an object's field, counted from 0. */
    public Variant child(int index) {
        int count = size();
        Objects.checkIndex(index, count);
        int offsetSize = (header & Encoding.TWO_BITS) + 1;
        long offsets = 1 + countSize() + (basicType == Encoding.OBJECT ? (long) count * idSize() : 0);
        Span members = value.slice(
                offsets + (count + 1L) * offsetSize, value.unsigned(offsets + (long) count * offsetSize, offsetSize));
        return new Variant(
                metadata, members.tail(value.unsigned(offsets + (long) index * offsetSize, offsetSize)), depth + 1);
    }

    /** The name of an object's field. */
    public String fieldName(int index) {
        return nameBytes(Objects.checkIndex(index, size())).text();
    }

    /** The field with exactly this name; null if there is none or this is not an object. */
    public @Nullable Variant field(String name) {
        if (basicType != Encoding.OBJECT) {
            return null;
        }
        // Not a binary search: some writers order the names by UTF-16 rather than by UTF-8.
        byte[] wanted = name.getBytes(UTF_8);
        int count = size();
        for (int i = 0; i < count; i++) {
            if (nameBytes(i).holds(wanted)) {
                return child(i);
            }
        }
        return null;
    }

    /** The element at a position counted from 0; null if there is none or this is not an array. */
    public @Nullable Variant element(long index) {
        return basicType == Encoding.ARRAY && index >= 0 && index < size() ? child((int) index) : null;
    }

    /** This value alone, as a boxed VARIANT. */
    public Bytes toBytes() {
        return new VariantBuilder().append(this).build();
    }

    private Span nameBytes(int index) {
        return metadata.name(value.unsigned(1 + countSize() + (long) index * idSize(), idSize()));
    }

    private int countSize() {
        int large = basicType == Encoding.OBJECT ? Encoding.LARGE_OBJECT : Encoding.LARGE_ARRAY;
        return (header & large) == 0 ? 1 : Integer.BYTES;
    }

    private int idSize() {
        return ((header >> Encoding.ID_SIZE_SHIFT) & Encoding.TWO_BITS) + 1;
    }

    private Primitive primitive() {
        return switch (basicType) {
            case Encoding.PRIMITIVE -> Primitive.withId(header);
            case Encoding.SHORT_STRING -> Primitive.STRING;
            default -> throw new IllegalStateException("Not a scalar: " + shape());
        };
    }

    private BigDecimal decimal(int width) {
        byte[] bigEndian = new byte[width];
        for (int i = 0; i < width; i++) {
            bigEndian[i] = (byte) value.unsigned(1L + width - i, 1);
        }
        BigDecimal decimal = new BigDecimal(new BigInteger(bigEndian), (int) value.unsigned(1, 1));
        if (Math.max(decimal.precision(), decimal.scale()) > DataType.MAX_PRECISION) {
            throw Encoding.corrupt("a decimal has more than 38 digits");
        }
        return decimal;
    }
}
