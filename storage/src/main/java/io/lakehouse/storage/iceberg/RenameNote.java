package io.lakehouse.storage.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.iceberg.evolve.TableEvolution;
import io.lakehouse.storage.iceberg.store.DirectoryMetadataStore;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.TableChange;
import java.util.Arrays;
import java.util.List;

/**
 * A file that says where a table's directory is about to be moved. A rename is a move and then a relocation; after a
 * crash between the two, the note tells the table from a copy, so that the next write can finish the rename.
 */
final class RenameNote {
    private static final String FILE = DirectoryMetadataStore.DIRECTORY + "/renamed-to.text";

    private RenameNote() {}

    static void write(ObjectStore store, String location, String target) {
        store.replace(Locations.child(location, FILE), contentFor(store, target));
    }

    /** Relocates the table if it has arrived where its note says, and tells whether it had. */
    static boolean finishRename(TableState table) {
        ObjectStore store = table.place().store();
        String note = Locations.child(table.place().location(), FILE);
        if (!table.files().hasMoved()
                || store.stat(note).isEmpty()
                || !Arrays.equals(
                        store.readAll(note), contentFor(store, table.place().location()))) {
            return false;
        }
        TableEvolution.alter(table, List.of(new TableChange.Relocate()));
        return true;
    }

    private static byte[] contentFor(ObjectStore store, String location) {
        return store.canonical(location).getBytes(UTF_8);
    }
}
