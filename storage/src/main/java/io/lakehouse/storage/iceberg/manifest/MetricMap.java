package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.avro.AvroInput;
import io.lakehouse.storage.iceberg.avro.AvroOutput;
import io.lakehouse.storage.iceberg.avro.AvroShape;
import io.lakehouse.storage.type.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Counts or bounds by field id, left in their Avro encoding: an array of key-value records. A plan looks at few of a
 * file's columns, so searching the bytes is cheaper than building maps, and rewriting a manifest just copies them.
 */
public final class MetricMap {
    static final MetricMap EMPTY = new MetricMap(new byte[] {0}, 0, 1);

    private final byte[] data;
    private final int from;
    private final int to;

    private MetricMap(byte[] data, int from, int to) {
        this.data = data;
        this.from = from;
        this.to = to;
    }

    public static MetricMap ofCounts(Map<Integer, Long> counts) {
        return encode(counts, AvroOutput::writeLong);
    }

    public static MetricMap ofBounds(Map<Integer, byte[]> bounds) {
        return encode(bounds, AvroOutput::writeBytes);
    }

    private static <V> MetricMap encode(Map<Integer, V> entries, BiConsumer<AvroOutput, V> writer) {
        AvroOutput output = new AvroOutput();
        output.writeList(new TreeMap<>(entries).entrySet(), entry -> {
            output.writeLong(entry.getKey());
            writer.accept(output, entry.getValue());
        });
        byte[] bytes = output.toByteArray();
        return new MetricMap(bytes, 0, bytes.length);
    }

    static MetricMap readCounts(AvroShape shape, AvroInput input) {
        if (!isUsual(shape) || !shape.item().fields().get(1).isInteger()) {
            return ofCounts(readPairs(shape, input, AvroShape::readLong));
        }
        int start = input.position();
        for (int count = input.readBlockSize(); count > 0; count = input.readBlockSize()) {
            for (int i = 0; i < count; i++) {
                input.readLong();
                input.readLong();
            }
        }
        return new MetricMap(input.data(), start, input.position());
    }

    static MetricMap readBounds(AvroShape shape, AvroInput input) {
        if (!isUsual(shape) || !shape.item().fields().get(1).isBytes()) {
            return ofBounds(readPairs(shape, input, AvroShape::readBytes));
        }
        int start = input.position();
        for (int count = input.readBlockSize(); count > 0; count = input.readBlockSize()) {
            for (int i = 0; i < count; i++) {
                input.readLong();
                input.skip(input.readLong());
            }
        }
        return new MetricMap(input.data(), start, input.position());
    }

    /** Whether nothing in the entries is optional, so that they are encoded as we keep them. */
    private static boolean isUsual(AvroShape shape) {
        List<AvroShape> pair = shape.item().fields();
        if (pair.size() != 2
                || !pair.get(0).isInteger()
                || pair.get(0).fieldId() > pair.get(1).fieldId()) {
            throw new LakehouseException(
                    ErrorCode.CORRUPT_DATA, "the field with id " + shape.fieldId() + " is not a map by field id");
        }
        return shape.item().nullBranch() < 0
                && pair.get(0).nullBranch() < 0
                && pair.get(1).nullBranch() < 0;
    }

    private static <V> Map<Integer, V> readPairs(
            AvroShape shape, AvroInput input, BiFunction<AvroShape, AvroInput, V> reader) {
        AvroShape key = shape.item().fields().get(0);
        AvroShape value = shape.item().fields().get(1);
        Map<Integer, V> pairs = new HashMap<>();
        shape.readList(input, (item, unused) -> {
            int id = key.isPresent(input) ? key.readInt(input) : Field.NO_ID;
            if (value.isPresent(input)) {
                pairs.put(id, reader.apply(value, input));
            }
            return id;
        });
        return pairs;
    }

    /** From a map of counts; {@link ColumnStatistics#UNKNOWN_COUNT} if the field has none. */
    public long count(int fieldId) {
        AvroInput input = new AvroInput(data, from, to);
        for (int count = input.readBlockSize(); count > 0; count = input.readBlockSize()) {
            for (int i = 0; i < count; i++) {
                long key = input.readLong();
                long value = input.readLong();
                if (key == fieldId) {
                    return Math.max(value, ColumnStatistics.UNKNOWN_COUNT);
                }
            }
        }
        return ColumnStatistics.UNKNOWN_COUNT;
    }

    /** From a map of bounds; null if the field has none. */
    public byte @Nullable [] bound(int fieldId) {
        AvroInput input = new AvroInput(data, from, to);
        for (int count = input.readBlockSize(); count > 0; count = input.readBlockSize()) {
            for (int i = 0; i < count; i++) {
                if (input.readLong() == fieldId) {
                    return input.readBytes();
                }
                input.skip(input.readLong());
            }
        }
        return null;
    }

    int encodedLength() {
        return to - from;
    }

    /** Writes an optional map, which is null when it is empty. */
    void writeTo(AvroOutput output) {
        output.writeOptional(
                encodedLength() > 1 ? data : null, bytes -> output.writeFixed(bytes, from, encodedLength()));
    }
}
