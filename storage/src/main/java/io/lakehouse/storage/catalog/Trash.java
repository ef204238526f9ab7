package io.lakehouse.storage.catalog;

import io.lakehouse.storage.commit.Environment;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Where the dropped tables of a directory warehouse wait. Each has a bin, {@code .trash/<time>-<uuid>/}. */
sealed interface Trash permits MovingTrash, TombstoneTrash {
    /**
     * A dropped table.
     *
     * @param path where it lay below the root, and returns to
     * @param location where its files are now
     */
    record Item(Catalog.DroppedTable table, String bin, String path, String location) {
        boolean isOlderThan(Duration age, Instant now) {
            return age.isZero() || Duration.between(table.droppedAt(), now).compareTo(age) >= 0;
        }
    }

    static Trash of(WarehouseLayout layout, Environment environment) {
        return layout.isRemote() ? new TombstoneTrash(layout, environment) : new MovingTrash(layout, environment);
    }

    /** Drops the table in a directory, in one atomic step. */
    void add(String location);

    /** Oldest first. */
    List<Item> items();

    /** Fails with {@code INVALID_STATEMENT} if other files are in the table's place. */
    void restore(Item item);

    /** Those that are this old, unless their properties forbid deleting their files. */
    List<Item> due(Duration age);

    /** Deletes these, and what earlier deletions have left. Returns those that were still there. */
    List<Item> empty(List<Item> due);

    /** Deletes a table or view, so that a crash never leaves half of it in view. */
    void purge(String location);

    /** Takes a dropped table out of the way, if one still lies in this directory. It stays in the trash. */
    void makeRoom(String location);

    /**
     * Removes a directory unless it holds a file that matters, and tells whether it is gone. Safe against a racing
     * writer.
     */
    boolean removeIfEmpty(String location);
}
