package io.lakehouse.storage.delta.log;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.type.Bytes;
import java.util.Arrays;

/**
 * Recognises the newest log file that a version was read from. Names alone will not do, since a table may be dropped
 * and another made in its place. Commits begin with their time and, as a rule, a UUID.
 */
public record Fingerprint(String location, long length, Bytes beginning) {
    private static final int COMPARED_BYTES = 4096;

    static Fingerprint of(String location, byte[] content) {
        return new Fingerprint(
                location, content.length, new Bytes(Arrays.copyOf(content, Math.min(content.length, COMPARED_BYTES))));
    }

    static Fingerprint read(ObjectStore store, String location) {
        return read(store, location, "");
    }

    /** Given the file's version in a listing, a remote store may need no request. */
    static Fingerprint read(ObjectStore store, String location, String version) {
        try (InputFile input = store.open(location, version)) {
            byte[] beginning = new byte[(int) Math.min(input.length(), COMPARED_BYTES)];
            input.readFully(0, beginning, 0, beginning.length);
            return new Fingerprint(location, input.length(), new Bytes(beginning));
        }
    }

    /** Whether the same file is still there. */
    public boolean holds(ObjectStore store) {
        try {
            return equals(read(store, location));
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            return false;
        }
    }
}
