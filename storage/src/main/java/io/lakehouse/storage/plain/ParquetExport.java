package io.lakehouse.storage.plain;

import io.lakehouse.storage.compression.Compression;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.stream.Export;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/** Writes one Parquet file. */
final class ParquetExport implements Export {
    private final DataFileWriter writer;

    /** Asks for the file only after taking its options. */
    ParquetExport(Supplier<OutputFile> file, Schema schema, FileOptions options) {
        WriterOptions chosen = WriterOptions.DEFAULT.withoutFieldIds();
        Optional<Integer> level = options.number("compression_level", -7);
        Compression codec = options.text("compression").map(Compression::named).orElse(chosen.compression());
        chosen = chosen.withCompression(codec, level.map(OptionalInt::of).orElse(OptionalInt.empty()));
        chosen = chosen.withRowGroupSize(
                options.number("row_group_size", 1).orElse(chosen.rowGroupRows()), chosen.rowGroupBytes());
        OutputFile output = file.get();
        try {
            this.writer = DataFiles.create(output, schema.withFreshIds(), chosen);
        } catch (RuntimeException e) {
            output.close();
            throw e;
        }
    }

    @Override
    public void write(Batch batch) {
        writer.write(batch);
    }

    @Override
    public void finish() {
        writer.finish();
    }

    @Override
    public void close() {
        writer.close();
    }
}
