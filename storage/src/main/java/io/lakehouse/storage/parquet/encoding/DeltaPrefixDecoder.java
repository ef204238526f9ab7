package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;

/** DELTA_BYTE_ARRAY: how many bytes each value shares with the one before it, then the rest of each. */
final class DeltaPrefixDecoder implements ValueDecoder {
    private final DeltaIntegerDecoder prefixLengths;
    private final DeltaLengthDecoder suffixes;
    private final int fixedLength;
    private final ByteWriter previous = new ByteWriter(0);

    /** A {@code fixedLength} of 0 allows any length. */
    DeltaPrefixDecoder(ByteReader page, int fixedLength) {
        this.prefixLengths = DeltaIntegerDecoder.takeLengths(page);
        this.suffixes = new DeltaLengthDecoder(page);
        this.fixedLength = fixedLength;
    }

    @Override
    public Vector read(int count) {
        int[] prefixes = prefixLengths.readInts(count);
        BytesVector rests = suffixes.read(count);
        BytesVector.Builder values = new BytesVector.Builder(DataType.VARBINARY, count);
        for (int i = 0; i < count; i++) {
            advance(prefixes[i], rests, i);
            values.append(previous.array(), 0, previous.size());
        }
        return values.build();
    }

    @Override
    public void skip(int count) {
        int[] prefixes = prefixLengths.readInts(count);
        BytesVector rests = suffixes.read(count);
        for (int i = 0; i < count; i++) {
            advance(prefixes[i], rests, i);
        }
    }

    private void advance(int prefixLength, BytesVector rests, int index) {
        Damage.check(prefixLength >= 0 && prefixLength <= previous.size(), "a prefix is longer than its source");
        previous.truncate(prefixLength);
        previous.write(rests.data(), rests.offsets()[index], rests.length(index));
        Damage.check(fixedLength == 0 || previous.size() == fixedLength, "a fixed-length value has another length");
    }
}
