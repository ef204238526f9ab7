package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import java.util.Arrays;

/** DELTA_LENGTH_BYTE_ARRAY: all the lengths, then all the bytes. */
final class DeltaLengthDecoder implements ValueDecoder {
    private final ByteReader page;
    private final DeltaIntegerDecoder lengths;

    DeltaLengthDecoder(ByteReader page) {
        this.page = page;
        this.lengths = DeltaIntegerDecoder.takeLengths(page);
    }

    @Override
    public BytesVector read(int count) {
        int[] nextLengths = lengths.readInts(count);
        int start = page.position();
        int[] offsets = new int[count + 1];
        for (int i = 0; i < count; i++) {
            page.take(nextLengths[i]);
            offsets[i + 1] = offsets[i] + nextLengths[i];
        }
        byte[] values = Arrays.copyOfRange(page.array(), start, page.position());
        return new BytesVector(DataType.VARBINARY, count, offsets, values, null);
    }

    @Override
    public void skip(int count) {
        for (int length : lengths.readInts(count)) {
            page.take(length);
        }
    }
}
