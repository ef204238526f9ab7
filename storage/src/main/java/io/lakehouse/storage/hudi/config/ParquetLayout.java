package io.lakehouse.storage.hudi.config;

import io.lakehouse.storage.file.WriterOptions;

/** How we write Parquet for Hudi, in base files, log blocks and the archive. */
public final class ParquetLayout {
    /** Hudi finds columns by name, and reads decimals through Avro. */
    public static final WriterOptions OPTIONS =
            WriterOptions.DEFAULT.withoutFieldIds().withFixedLengthDecimals();

    private ParquetLayout() {}
}
