package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.hudi.commit.PendingInstant;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;

/**
 * A file of a pending instant.
 *
 * @param number differs for each file of the instant
 */
record PendingFile(PendingInstant instant, GroupId group, int number, String name) {
    static PendingFile base(PendingInstant instant, GroupId group, int number) {
        return new PendingFile(
                instant, group, number, group.fileId() + "_" + number + "-0-0_" + instant.time() + ".parquet");
    }

    /** {@code version} orders the logs that one instant adds to a group. */
    static PendingFile log(PendingInstant instant, GroupId group, int number, int version) {
        String name = "." + group.fileId() + "_" + instant.time() + ".log." + version + "_" + number + "-0-0";
        return new PendingFile(instant, group, number, name);
    }

    /** The finished file, as a listing will show it. */
    static GroupFile find(ObjectStore store, OutputFile output) {
        return store.stat(output.location())
                .flatMap(GroupFile::of)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.COMMIT_CONFLICT, "Another writer has deleted " + output.location()));
    }
}
