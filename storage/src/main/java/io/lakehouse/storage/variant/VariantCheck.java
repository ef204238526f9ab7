package io.lakehouse.storage.variant;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;

/**
 * Checks the whole of a variant as it comes from a file, while the file can still be named. That also ensures that no
 * bytes serve as several members, which would let a small value stand for an exponentially large one. Makes no object
 * for a sound value, and may be used for one after another.
 */
public final class VariantCheck {
    /** About the upper half of the largest number of 38 digits. */
    private static final double MAX_HIGH_WORD = 1e38 / 0x1p64 + 4096;

    private final byte[] data;
    private long nameCount;

    public VariantCheck(byte[] data) {
        this.data = data;
    }

    /** Checks the metadata and the value that lie in a range. */
    public void check(int from, int to) {
        int header = (int) unsigned(from, 1, to);
        require((header & Encoding.VERSION_MASK) == Encoding.VERSION, "its version is not 1");
        int offsetSize = (header >> Encoding.METADATA_OFFSET_SIZE_SHIFT) + 1;
        nameCount = unsigned(from + 1L, offsetSize, to);
        long offsets = from + 1L + offsetSize;
        long namesLength = 0;
        for (long name = 0; name <= nameCount; name++) {
            long offset = unsigned(offsets + name * offsetSize, offsetSize, to);
            require(offset >= namesLength, "its names are out of order");
            namesLength = offset;
        }
        lengthOf(offsets + (nameCount + 1) * offsetSize + namesLength, to, 0);
    }

    private long lengthOf(long start, long limit, int depth) {
        if (depth > Variant.MAX_DEPTH) {
            throw Variant.tooDeep();
        }
        int first = (int) unsigned(start, 1, limit);
        int header = first >> Encoding.BASIC_TYPE_BITS;
        long length = switch (first & Encoding.TWO_BITS) {
            case Encoding.PRIMITIVE -> primitiveLength(Primitive.withId(header), start, limit);
            case Encoding.SHORT_STRING -> 1L + header;
            default -> containerLength(first, start, limit, depth);
        };
        require(start + length <= limit, "a length points outside it");
        return length;
    }

    private long primitiveLength(Primitive primitive, long start, long limit) {
        if (primitive == Primitive.STRING || primitive == Primitive.BINARY) {
            return 1L + primitive.width + unsigned(start + 1, primitive.width, limit);
        }
        if (primitive.kind != TypeKind.DECIMAL) {
            return 1L + primitive.width;
        }
        boolean fits = primitive != Primitive.DECIMAL16
                || Math.abs((double) unsigned(start + 2 + Long.BYTES, Long.BYTES, limit)) <= MAX_HIGH_WORD;
        require(fits && unsigned(start + 1, 1, limit) <= DataType.MAX_PRECISION, "a decimal has more than 38 digits");
        return 2L + primitive.width;
    }

    private long containerLength(int first, long start, long limit, int depth) {
        int header = first >> Encoding.BASIC_TYPE_BITS;
        boolean isObject = (first & Encoding.TWO_BITS) == Encoding.OBJECT;
        int countSize = (header & (isObject ? Encoding.LARGE_OBJECT : Encoding.LARGE_ARRAY)) == 0 ? 1 : Integer.BYTES;
        int idSize = isObject ? ((header >> Encoding.ID_SIZE_SHIFT) & Encoding.TWO_BITS) + 1 : 0;
        int offsetSize = (header & Encoding.TWO_BITS) + 1;
        long count = unsigned(start + 1, countSize, limit);
        long ids = start + 1 + countSize;
        long offsets = ids + count * idSize;
        long members = offsets + (count + 1) * offsetSize;
        long end = members + unsigned(offsets + count * offsetSize, offsetSize, limit);
        require(end <= limit, "a length points outside it");
        long unclaimed = end - members;
        for (long i = 0; i < count; i++) {
            require(!isObject || unsigned(ids + i * idSize, idSize, limit) < nameCount, "a field has no name");
            unclaimed -= lengthOf(members + unsigned(offsets + i * offsetSize, offsetSize, limit), end, depth + 1);
            require(unclaimed >= 0, "its members overlap");
        }
        return end - start;
    }

    private long unsigned(long position, int width, long limit) {
        require(position + width <= limit, "an offset points outside it");
        long value = 0;
        for (int i = width - 1; i >= 0; i--) {
            value = (value << Byte.SIZE) | Byte.toUnsignedLong(data[(int) position + i]);
        }
        return value;
    }

    private static void require(boolean sound, String problem) {
        if (!sound) {
            throw Encoding.corrupt(problem);
        }
    }
}
