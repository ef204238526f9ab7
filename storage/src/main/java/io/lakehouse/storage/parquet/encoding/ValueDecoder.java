package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.vector.Vector;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/**
 * The values of one page, which never include nulls. They come as BOOLEAN, INTEGER, BIGINT, DOUBLE (floats too) or
 * VARBINARY (fixed lengths and INT96 too), in vectors that share nothing with the page.
 */
public interface ValueDecoder {
    Vector read(int count);

    void skip(int count);

    /** Moves past {@code count} values, and returns those at the first {@code selected} ascending positions. */
    default Vector readSelected(int count, int[] positions, int selected) {
        return read(count).gather(positions, selected);
    }

    /**
     * A decoder for any encoding but the dictionary ones.
     *
     * @param width the bytes of a value, for the types that have a fixed number
     * @param page its array must reach {@link ReusableBuffer#SLACK} bytes past its end
     */
    static ValueDecoder create(Encoding encoding, Type type, int width, ByteReader page) {
        if (encoding == Encoding.PLAIN) {
            return switch (type) {
                case BOOLEAN -> BooleanDecoders.plain(page);
                case BYTE_ARRAY -> new PlainBinaryDecoder(page);
                default -> new PlainFixedDecoder(type, width, page);
            };
        }
        if (encoding == Encoding.RLE && type == Type.BOOLEAN) {
            return BooleanDecoders.runs(page);
        }
        if (encoding == Encoding.DELTA_BINARY_PACKED && (type == Type.INT32 || type == Type.INT64)) {
            return new DeltaIntegerDecoder(type, page);
        }
        if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && type == Type.BYTE_ARRAY) {
            return new DeltaLengthDecoder(page);
        }
        if (encoding == Encoding.DELTA_BYTE_ARRAY && (type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY)) {
            return new DeltaPrefixDecoder(page, width);
        }
        if (encoding == Encoding.BYTE_STREAM_SPLIT && width > 0) {
            return PlainFixedDecoder.ofSplitStreams(type, width, page);
        }
        throw Damage.of(type + " values cannot have the encoding " + encoding);
    }
}
