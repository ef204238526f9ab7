package io.lakehouse.storage.compression;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.Locale;

/** The codecs that data files can be written with. */
public enum Compression {
    UNCOMPRESSED,
    SNAPPY,
    GZIP,
    LZ4,
    ZSTD;

    /** The codec that a table property or an option names, in any case. */
    public static Compression named(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "uncompressed", "none" -> UNCOMPRESSED;
            case "snappy" -> SNAPPY;
            case "gzip" -> GZIP;
            case "lz4", "lz4_raw" -> LZ4;
            case "zstd" -> ZSTD;
            default ->
                throw new LakehouseException(
                        ErrorCode.INVALID_OPTION,
                        "Cannot write with the compression '" + name
                                + "': use zstd, snappy, gzip, lz4 or uncompressed");
        };
    }
}
