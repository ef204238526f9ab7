package io.lakehouse.storage.file.formats;

import io.lakehouse.storage.avro.AvroReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.orc.OrcReader;
import io.lakehouse.storage.parquet.ParquetReader;
import io.lakehouse.storage.parquet.write.ParquetWriter;
import io.lakehouse.storage.type.Schema;

/** The one place that knows which classes read and write each {@link FileFormat}. */
public final class DataFiles {
    private DataFiles() {}

    /** Reads the file's footer. The reader owns the input, and closes it if opening fails. */
    public static DataFileReader open(FileFormat format, InputFile input, FieldMatching matching) {
        try {
            return switch (format) {
                case PARQUET -> new ParquetReader(input, matching);
                case AVRO -> new AvroReader(input, matching);
                case ORC -> new OrcReader(input, matching);
            };
        } catch (RuntimeException e) {
            input.close();
            throw e instanceof LakehouseException failure ? Damage.locate(failure, input.location()) : e;
        }
    }

    /** Starts a Parquet file. The writer owns the output, and discards it if the schema is refused. */
    public static DataFileWriter create(OutputFile output, Schema schema, WriterOptions options) {
        try {
            return new ParquetWriter(output, schema, options);
        } catch (RuntimeException e) {
            output.close();
            throw e;
        }
    }
}
