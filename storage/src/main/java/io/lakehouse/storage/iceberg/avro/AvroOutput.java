package io.lakehouse.storage.iceberg.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.Consumer;
import org.apache.avro.io.BinaryData;
import org.jspecify.annotations.Nullable;

/** Values in Avro's binary encoding, gathered in memory. An optional value is a union with null first. */
public final class AvroOutput {
    private static final int MAX_NUMBER_BYTES = 10;

    private byte[] data = new byte[64];
    private int size;

    public void writeLong(long value) {
        reserve(MAX_NUMBER_BYTES);
        size += BinaryData.encodeLong(value, data, size);
    }

    public void writeBoolean(boolean value) {
        reserve(1);
        size += BinaryData.encodeBoolean(value, data, size);
    }

    public void writeFixed(byte[] bytes, int from, int length) {
        reserve(length);
        System.arraycopy(bytes, from, data, size, length);
        size += length;
    }

    public void writeFixed(byte[] bytes) {
        writeFixed(bytes, 0, bytes.length);
    }

    public void writeBytes(byte[] bytes) {
        writeLong(bytes.length);
        writeFixed(bytes);
    }

    public void writeString(String text) {
        writeBytes(text.getBytes(UTF_8));
    }

    public <T> void writeOptional(@Nullable T value, Consumer<T> writer) {
        writeLong(value == null ? 0 : 1);
        if (value != null) {
            writer.accept(value);
        }
    }

    public void writeOptionalLong(@Nullable Number value) {
        writeOptional(value, number -> writeLong(number.longValue()));
    }

    public <T> void writeList(Collection<T> items, Consumer<T> writer) {
        if (!items.isEmpty()) {
            writeLong(items.size());
            items.forEach(writer);
        }
        writeLong(0);
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(data, size);
    }

    private void reserve(int length) {
        if (length > data.length - size) {
            data = Arrays.copyOf(data, Math.max(size + length, 2 * data.length));
        }
    }
}
