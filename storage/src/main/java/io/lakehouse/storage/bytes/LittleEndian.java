package io.lakehouse.storage.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Unaligned little-endian numbers in byte arrays; each access is one machine instruction. */
public final class LittleEndian {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static int getInt(byte[] data, int offset) {
        return (int) INTS.get(data, offset);
    }

    public static long getLong(byte[] data, int offset) {
        return (long) LONGS.get(data, offset);
    }

    public static void putInt(byte[] data, int offset, int value) {
        INTS.set(data, offset, value);
    }

    public static void putLong(byte[] data, int offset, long value) {
        LONGS.set(data, offset, value);
    }

    /** A view for bulk copies. */
    public static ByteBuffer view(byte[] data, int offset, int length) {
        return ByteBuffer.wrap(data, offset, length).order(ByteOrder.LITTLE_ENDIAN);
    }
}
