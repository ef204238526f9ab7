package io.lakehouse.storage.hudi.config;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.List;

/** The columns that Hudi stores before a table's own. Their ids lie far above any schema's. */
public final class MetaColumns {
    private static final int FIRST_ID = Integer.MAX_VALUE - 1000;

    public static final Field COMMIT_TIME = Field.of(FIRST_ID, "_hoodie_commit_time", DataType.VARCHAR);
    public static final Field SEQUENCE = Field.of(FIRST_ID + 1, "_hoodie_commit_seqno", DataType.VARCHAR);
    public static final Field RECORD_KEY = Field.of(FIRST_ID + 2, "_hoodie_record_key", DataType.VARCHAR);
    public static final Field PARTITION_PATH = Field.of(FIRST_ID + 3, "_hoodie_partition_path", DataType.VARCHAR);
    public static final Field FILE_NAME = Field.of(FIRST_ID + 4, "_hoodie_file_name", DataType.VARCHAR);
    public static final List<Field> ALL = List.of(COMMIT_TIME, SEQUENCE, RECORD_KEY, PARTITION_PATH, FILE_NAME);

    /** A table's own column, by which a record asks to be deleted. */
    public static final String IS_DELETED = "_hoodie_is_deleted";

    /** Marks the records of a change log. */
    public static final String OPERATION = "_hoodie_operation";

    private MetaColumns() {}

    public static boolean contains(String name) {
        return name.equals(OPERATION)
                || ALL.stream().anyMatch(column -> column.name().equals(name));
    }
}
