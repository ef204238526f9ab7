package io.lakehouse.storage.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.catalog.BorrowedFiles.Borrower;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.table.TablePlace;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Keeps a directory warehouse from moving or deleting a table whose files a clone uses.
 *
 * <p>Finding the clones reads every table, which is too slow for each DROP. So cloning leaves a note, {@code
 * .cloned/<hash of the source's path>}, and only a table with a note is looked into before it is moved. A note proves
 * nothing, and stays while any table, dropped or not, has that path. What deletes files does not rely on notes.
 */
record Lenders(WarehouseLayout layout, Trash trash, Catalog catalog) {
    private static final String NOTES = ".cloned";

    /** Does nothing for a table of another warehouse. */
    void note(TablePlace source) {
        String root = layout.store().canonical(layout.root());
        String location = source.store().canonical(source.location());
        if (Locations.isInside(source.location(), layout.root())) {
            writeNote(layout.pathOf(source.location()));
        } else if (Locations.isInside(location, root)) {
            writeNote(location.substring(Locations.child(root, "").length()));
        }
    }

    private void writeNote(String path) {
        layout.store().replace(noteOn(path), path.getBytes(UTF_8));
    }

    /** Called once a table has left a path for good. */
    void forget(String path) {
        CommitLoop.runIgnoringFailure(() -> {
            if (isNoted(path)
                    && !layout.isOccupied(Locations.child(layout.root(), path))
                    && trash.items().stream().noneMatch(item -> item.path().equals(path))) {
                layout.store().delete(noteOn(path));
            }
        });
    }

    /** A clone that is in the trash, or goes there too, is no obstacle: both tables can be brought back. */
    void checkDrop(List<TablePlace> tables) {
        List<TablePlace> noted = tables.stream().filter(this::isNoted).toList();
        if (noted.isEmpty()) {
            return;
        }
        Set<String> leaving = tables.stream().map(TablePlace::location).collect(toSet());
        BorrowedFiles borrowed = BorrowedFiles.find(noted, catalog);
        for (TablePlace table : noted) {
            List<Borrower> staying = borrowed.borrowersOf(table).stream()
                    .filter(borrower -> !borrower.isDropped() && !leaving.contains(borrower.location()))
                    .toList();
            if (!staying.isEmpty()) {
                throw BorrowedFiles.refusal("drop " + table.name(), staying, "DROP TABLE");
            }
        }
    }

    void checkRename(TablePlace table) {
        List<Borrower> borrowers =
                isNoted(table) ? BorrowedFiles.find(List.of(table), catalog).borrowersOf(table) : List.of();
        if (!borrowers.isEmpty()) {
            throw BorrowedFiles.refusal("rename " + table.name(), borrowers, "DROP TABLE .. PURGE");
        }
    }

    /** Those of the dropped tables whose files no table that remains would miss. */
    List<Trash.Item> unneeded(List<Trash.Item> items) {
        if (items.isEmpty()) {
            return items;
        }
        BorrowedFiles borrowed =
                BorrowedFiles.find(items.stream().map(this::homeOf).toList(), catalog);
        List<Trash.Item> unneeded = new ArrayList<>(items);
        // A table that is spared may need the files of another.
        for (boolean sparedAny = true; sparedAny; ) {
            Set<String> leaving = unneeded.stream().map(Trash.Item::location).collect(toSet());
            sparedAny = unneeded.removeIf(item -> borrowed.borrowersOf(homeOf(item), item.location()).stream()
                    .anyMatch(borrower -> !leaving.contains(borrower.location())));
        }
        return unneeded;
    }

    private TablePlace homeOf(Trash.Item item) {
        return layout.place(item.table().name(), Locations.child(layout.root(), item.path()));
    }

    private boolean isNoted(TablePlace table) {
        return isNoted(layout.pathOf(table.location()));
    }

    private boolean isNoted(String path) {
        return layout.store().stat(noteOn(path)).isPresent();
    }

    private String noteOn(String path) {
        String name = UUID.nameUUIDFromBytes(path.getBytes(UTF_8)).toString();
        return Locations.child(Locations.child(layout.root(), NOTES), name);
    }
}
