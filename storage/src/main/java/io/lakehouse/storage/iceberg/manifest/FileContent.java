package io.lakehouse.storage.iceberg.manifest;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** What a file in a manifest holds. */
public enum FileContent {
    DATA(0),
    /** A position delete file or a deletion vector. */
    POSITION_DELETES(1),
    EQUALITY_DELETES(2);

    private final int code;

    FileContent(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    static FileContent of(int code) {
        return switch (code) {
            case 0 -> DATA;
            case 1 -> POSITION_DELETES;
            case 2 -> EQUALITY_DELETES;
            default ->
                throw new LakehouseException(ErrorCode.UNSUPPORTED, "files of content " + code + " are not known");
        };
    }
}
