package io.lakehouse.storage.delta.log;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;

/** The {@code .crc} file in which a writer may sum up a version. It reveals actions that the log has lost. */
final class VersionChecksum {
    private VersionChecksum() {}

    /** The file is optional and is not written atomically, so one that is gone or incomplete proves nothing. */
    static void verify(ObjectStore store, String location, LogState state) {
        long files;
        long bytes;
        try {
            JsonNode summary = Json.parse(store.readAll(location));
            files = Json.int64(summary, "numFiles");
            bytes = Json.int64(summary, "tableSizeBytes");
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.FILE_NOT_FOUND || e.code() == ErrorCode.CORRUPT_DATA) {
                return;
            }
            throw e;
        }
        long actualBytes =
                state.files().values().stream().mapToLong(FileAction::size).sum();
        if (files != state.files().size() || bytes != actualBytes) {
            throw Json.corrupt("The log is damaged: it gives " + state.files().size() + " files of " + actualBytes
                    + " bytes at version " + state.version() + ", but the checksum " + location + " says " + files
                    + " files of " + bytes + " bytes");
        }
    }
}
