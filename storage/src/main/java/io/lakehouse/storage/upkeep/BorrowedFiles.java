package io.lakehouse.storage.upkeep;

import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TablePlace;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the files in one table's directory that other tables use: a clone of it, or a table whose data path leads
 * there. Nothing marks such files, so this reads the metadata of every table in the catalog.
 */
public final class BorrowedFiles {
    /** A table that cannot be read for one of these reasons must not hold up the upkeep of all the others. */
    private static final Set<ErrorCode> UNREADABLE = Set.of(
            ErrorCode.UNSUPPORTED,
            ErrorCode.CORRUPT_DATA,
            ErrorCode.LIMIT_EXCEEDED,
            ErrorCode.ACCESS_DENIED,
            ErrorCode.FILE_NOT_FOUND,
            ErrorCode.TABLE_NOT_FOUND,
            ErrorCode.SCHEMA_NOT_FOUND);

    private final ObjectStore store;
    private final String directory;
    private final Map<String, Optional<String>> canonicalDirectories = new HashMap<>();
    private final Map<String, String> borrowers = new TreeMap<>();

    private BorrowedFiles(TablePlace lender) {
        this.store = lender.store();
        this.directory = store.canonical(lender.location());
    }

    /** The canonical location of each such file, with the name of a table that uses it. */
    static Map<String, String> find(TablePlace lender, Catalog catalog) {
        BorrowedFiles search = new BorrowedFiles(lender);
        for (String schema : catalog.schemas()) {
            unlessUnreadable(() -> catalog.list(schema).stream()
                    .filter(entry -> !entry.isView() && !entry.name().toString().equals(lender.name()))
                    .forEach(entry -> unlessUnreadable(
                            () -> catalog.loadTable(entry.name()).ifPresent(search::examine))));
        }
        return search.borrowers;
    }

    /** Fails if deleting the table's directory would take files from another table. */
    public static void requireNone(TableName lender, Catalog catalog) {
        Map<String, String> borrowed = new TreeMap<>();
        unlessUnreadable(() ->
                catalog.loadTable(lender).ifPresent(table -> borrowed.putAll(find(table.place(), catalog))));
        borrowed.entrySet().stream().findFirst().ifPresent(use -> {
            throw new LakehouseException(
                    ErrorCode.READ_ONLY,
                    "Cannot delete the files of " + lender + ": " + use.getValue() + " uses " + use.getKey()
                            + ". Copy that table's rows elsewhere, or drop it first");
        });
    }

    private void examine(Table table) {
        if (canonical(table.place().location()).equals(Optional.of(directory))) {
            // Otherwise this is a second name for the same table.
            if (table.isKeptByCatalog()) {
                throw new LakehouseException(
                        ErrorCode.READ_ONLY,
                        "Cannot delete files in " + directory + ": "
                                + table.place().name()
                                + " lies there too, with a history of its own. Drop one of the two without PURGE");
            }
            return;
        }
        table.forEachNamedFile(file -> canonical(Locations.parent(file))
                .map(parent -> Locations.child(parent, Locations.name(file)))
                .filter(location -> Locations.isInside(location, directory))
                .ifPresent(location -> borrowers.put(location, table.place().name())));
    }

    /** Empty for a place that the lender's store cannot reach. */
    private Optional<String> canonical(String place) {
        return canonicalDirectories.computeIfAbsent(place, unused -> {
            try {
                return Optional.of(store.canonical(place));
            } catch (LakehouseException e) {
                rethrowUnlessUnreadable(e);
                return Optional.empty();
            }
        });
    }

    private static void unlessUnreadable(Runnable step) {
        try {
            step.run();
        } catch (LakehouseException e) {
            rethrowUnlessUnreadable(e);
        }
    }

    private static void rethrowUnlessUnreadable(LakehouseException failure) {
        if (!UNREADABLE.contains(failure.code())) {
            throw failure;
        }
    }
}
