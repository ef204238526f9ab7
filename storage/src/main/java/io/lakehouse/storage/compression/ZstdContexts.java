package io.lakehouse.storage.compression;

import com.github.luben.zstd.ZstdDecompressCtx;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** Keeps a few native contexts, since making one costs as much as decompressing a small page. Thread-safe. */
final class ZstdContexts {
    private static final Queue<ZstdDecompressCtx> IDLE =
            new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());

    private ZstdContexts() {}

    /** Returns the number of bytes written. A context that has failed is not used again. */
    static int decompress(byte[] input, int start, int length, byte[] output, int offset, int capacity) {
        ZstdDecompressCtx idle = IDLE.poll();
        ZstdDecompressCtx context = idle == null ? new ZstdDecompressCtx() : idle;
        boolean kept = false;
        try {
            int written = context.decompressByteArray(output, offset, capacity, input, start, length);
            kept = IDLE.offer(context);
            return written;
        } finally {
            if (!kept) {
                context.close();
            }
        }
    }
}
