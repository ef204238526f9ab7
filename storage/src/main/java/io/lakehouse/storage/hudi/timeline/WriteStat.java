package io.lakehouse.storage.hudi.timeline;

import java.util.Optional;

/**
 * One file that a commit wrote.
 *
 * @param previousCommit the instant of the slice that it followed; empty for a new file group
 * @param length the file's length after the commit, or 0 if that is not recorded
 */
public record WriteStat(
        GroupId group,
        String fileName,
        Optional<String> previousCommit,
        long length,
        long rows,
        long inserts,
        long updates,
        long deletes) {
    /** Below the table's directory. */
    public String path() {
        return group.pathOf(fileName);
    }

    public boolean isLog() {
        return fileName.startsWith(".");
    }
}
