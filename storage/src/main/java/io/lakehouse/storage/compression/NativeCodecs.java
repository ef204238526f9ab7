package io.lakehouse.storage.compression;

import com.github.luben.zstd.Zstd;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/** Whether each native library loads here. They are unpacked on first use, which a locked-down host may forbid. */
final class NativeCodecs {
    private NativeCodecs() {}

    static boolean hasZstd() {
        return ZstdProbe.LOADED;
    }

    static boolean hasSnappy() {
        return SnappyProbe.LOADED;
    }

    private static boolean loads(Runnable firstCall) {
        try {
            firstCall.run();
            return true;
        } catch (LinkageError | SnappyError | SecurityException e) {
            return false;
        }
    }

    private static final class ZstdProbe {
        static final boolean LOADED = loads(() -> Zstd.compressBound(1));
    }

    private static final class SnappyProbe {
        static final boolean LOADED = loads(() -> Snappy.maxCompressedLength(1));
    }
}
