package io.lakehouse.storage.changes;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;

/**
 * Consecutive versions of a table, as its format gives them to the {@link ChangeFeed}.
 *
 * @param end supplies the columns of the feed; its files do not matter
 * @param revisions oldest first
 */
public record ChangeRange(TablePart end, List<Revision> revisions) {
    public ChangeRange {
        revisions = List.copyOf(revisions);
    }

    /** The failure for a version or time whose changes can no longer be told. */
    public static LakehouseException expired(String table, String what, String reason) {
        return new LakehouseException(
                ErrorCode.VERSION_NOT_FOUND,
                "The changes of " + table + " " + what + " have expired: " + reason
                        + ". Read the whole table, and follow its changes from there");
    }

    public static LakehouseException reversed(String table, long from, long to) {
        return new LakehouseException(
                ErrorCode.INVALID_ARGUMENT,
                "Version " + from + " of " + table + " does not come before version " + to
                        + ", where the range of changes ends");
    }
}
