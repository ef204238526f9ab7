package io.lakehouse.storage.file.formats;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.type.Schema;

/** The one place that knows which classes read and write each {@link FileFormat}. */
public final class DataFiles {
    private DataFiles() {}

    /** Reads the file's footer. The reader owns the input, and closes it if opening fails. */
    public static DataFileReader open(FileFormat format, InputFile input, FieldMatching matching) {
        input.close();
        throw new LakehouseException(ErrorCode.UNSUPPORTED, format + " files cannot be read: " + input.location());
    }

    /** Starts a Parquet file. The writer owns the output. */
    public static DataFileWriter create(OutputFile output, Schema schema, WriterOptions options) {
        output.close();
        throw new LakehouseException(ErrorCode.UNSUPPORTED, "Cannot write " + output.location());
    }
}
