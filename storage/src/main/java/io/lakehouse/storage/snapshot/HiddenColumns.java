package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;

/** The hidden columns that the scan supplies for every data file. The ids are those that Iceberg reserves. */
public final class HiddenColumns {
    public static final Field FILE =
            Field.of(Integer.MAX_VALUE - 1, "_file", DataType.VARCHAR).required();
    public static final Field POSITION =
            Field.of(Integer.MAX_VALUE - 2, "_pos", DataType.BIGINT).required();

    private HiddenColumns() {}
}
