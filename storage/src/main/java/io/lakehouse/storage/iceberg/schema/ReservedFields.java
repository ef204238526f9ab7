package io.lakehouse.storage.iceberg.schema;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.List;

/** The fields whose ids the specification reserves. */
public final class ReservedFields {
    public static final Field ROW_ID = Field.of(2147483540, "_row_id", DataType.BIGINT);
    public static final Field LAST_UPDATED_SEQUENCE_NUMBER =
            Field.of(2147483539, "_last_updated_sequence_number", DataType.BIGINT);

    /** The first column of a position delete file. */
    public static final Field DELETED_FILE_PATH =
            Field.of(2147483546, "file_path", DataType.VARCHAR).required();

    /** The second column of a position delete file. */
    public static final Field DELETED_POSITION =
            Field.of(2147483545, "pos", DataType.BIGINT).required();

    /** The columns that carry row lineage in a data file. */
    public static final List<Field> LINEAGE = List.of(ROW_ID, LAST_UPDATED_SEQUENCE_NUMBER);

    private ReservedFields() {}
}
