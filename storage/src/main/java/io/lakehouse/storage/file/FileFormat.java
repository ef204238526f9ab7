package io.lakehouse.storage.file;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** The encodings of data files. All are read; new files are always Parquet. */
public enum FileFormat {
    PARQUET,
    AVRO,
    ORC;

    /** The format that table metadata calls by this name, in any case. */
    public static FileFormat named(String name) {
        for (FileFormat format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw new LakehouseException(ErrorCode.UNSUPPORTED, "Data files of the format '" + name + "' cannot be read");
    }
}
