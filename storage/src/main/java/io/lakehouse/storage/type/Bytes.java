package io.lakehouse.storage.type;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A binary value: equal by content, ordered as unsigned bytes. Nobody may change the array. */
public record Bytes(byte[] array) implements Comparable<Bytes> {
    public static Bytes of(UUID uuid) {
        ByteBuffer buffer = ByteBuffer.allocate(2 * Long.BYTES);
        buffer.putLong(uuid.getMostSignificantBits()).putLong(uuid.getLeastSignificantBits());
        return new Bytes(buffer.array());
    }

    public UUID toUuid() {
        ByteBuffer buffer = ByteBuffer.wrap(array);
        return new UUID(buffer.getLong(0), buffer.getLong(Long.BYTES));
    }

    public int length() {
        return array.length;
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(array, other.array);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && Arrays.equals(array, bytes.array);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(array);
    }

    /** Lower-case hexadecimal. */
    @Override
    public String toString() {
        return HexFormat.of().formatHex(array);
    }
}
