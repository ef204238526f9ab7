package io.lakehouse.storage.catalog;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.nio.charset.StandardCharsets;

/** Which names may become directories of a warehouse. */
final class DirectoryNames {
    private static final int MAX_NAME_BYTES = 255;

    private DirectoryNames() {}

    /** Whether the name stays one visible segment of a path. */
    static boolean isSafe(String name) {
        return !name.isEmpty()
                && !name.startsWith(".")
                && name.chars().noneMatch(c -> c == '/' || c == '\\' || Character.isISOControl(c))
                && name.getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES;
    }

    static void check(String name) {
        if (!isSafe(name)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "'" + name + "' cannot be the name of a directory: it must have 1 to " + MAX_NAME_BYTES
                            + " bytes, no slashes or control characters, and no leading dot");
        }
    }
}
