package io.lakehouse.storage.iceberg.transform;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** A hash of the value, modulo a count. */
record Bucket(int count) implements Transform {
    private static final int NANOS_PER_MICRO = 1000;

    @Override
    public boolean accepts(DataType source) {
        return Transform.identity().accepts(source)
                && source.kind() != TypeKind.BOOLEAN
                && !source.kind().isFloatingPoint();
    }

    @Override
    public DataType resultType(DataType source) {
        return DataType.INTEGER;
    }

    @Override
    public IntVector apply(Vector source) {
        int[] buckets = hashes(source.flatten());
        for (int row = 0; row < buckets.length; row++) {
            buckets[row] = (buckets[row] & Integer.MAX_VALUE) % count;
        }
        return new IntVector(DataType.INTEGER, source.size(), buckets, source.validity());
    }

    static int[] hashes(Vector flat) {
        int[] hashes = new int[flat.size()];
        if (flat.type().kind() == TypeKind.DECIMAL) {
            hashDecimals(flat, hashes);
        } else if (flat instanceof IntVector ints) {
            Arrays.setAll(hashes, row -> Murmur3.hash(ints.values()[row]));
        } else if (flat instanceof BytesVector bytes) {
            Arrays.setAll(hashes, row -> Murmur3.hash(bytes.data(), bytes.offsets()[row], bytes.length(row)));
        } else {
            long[] values = ((LongVector) flat).values();
            boolean nanos = flat.type().kind().isNanosecond();
            Arrays.setAll(
                    hashes, row -> Murmur3.hash(nanos ? Math.floorDiv(values[row], NANOS_PER_MICRO) : values[row]));
        }
        return hashes;
    }

    /** Hashes the fewest big-endian bytes that hold each unscaled value. */
    private static void hashDecimals(Vector flat, int[] hashes) {
        ByteBuffer buffer = ByteBuffer.allocate(2 * Long.BYTES);
        byte[] bytes = buffer.array();
        for (int row = 0; row < hashes.length; row++) {
            if (flat instanceof WideDecimalVector wide) {
                buffer.putLong(0, wide.high(row)).putLong(Long.BYTES, wide.low()[row]);
            } else {
                long value = ((LongVector) flat).values()[row];
                buffer.putLong(0, value < 0 ? -1 : 0).putLong(Long.BYTES, value);
            }
            int first = 0;
            while (first < bytes.length - 1 && bytes[first] == (bytes[first + 1] < 0 ? -1 : 0)) {
                first++;
            }
            hashes[row] = Murmur3.hash(bytes, first, bytes.length - first);
        }
    }

    @Override
    public Filter project(Filter.Predicate predicate, Field result) {
        List<Object> values;
        if (predicate instanceof Filter.In in) {
            values = in.values();
        } else if (predicate instanceof Filter.Comparison comparison
                && comparison.operator() == Filter.Operator.EQUAL) {
            values = List.of(comparison.value());
        } else {
            return Filter.TRUE;
        }
        int[] buckets = apply(Vector.of(predicate.field().type(), values)).values();
        return Filter.in(result, Arrays.stream(buckets).boxed().toList());
    }

    @Override
    public String fieldName(String column) {
        return column + "_bucket";
    }

    @Override
    public String toString() {
        return "bucket[" + count + "]";
    }
}
