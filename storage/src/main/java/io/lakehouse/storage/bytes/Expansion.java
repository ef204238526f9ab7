package io.lakehouse.storage.bytes;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.IOException;
import java.io.InputStream;

/** Bounds what one compressed piece of a file may expand to, since a few bytes can announce gigabytes. */
public final class Expansion {
    public static final int MAX_BYTES =
            (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 4);

    private Expansion() {}

    public static void check(long bytes, String what) {
        if (bytes > MAX_BYTES) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    what + " expands to more than " + (MAX_BYTES >> 20)
                            + " MB; the limit is a quarter of the heap, and at most 1 GB");
        }
    }

    /** All of a decompressing stream whose length is not known beforehand. */
    public static byte[] readAll(InputStream stream, String what) throws IOException {
        byte[] content = stream.readNBytes(MAX_BYTES);
        check(content.length + (stream.read() < 0 ? 0L : 1L), what);
        return content;
    }
}
