package io.lakehouse.storage.catalog;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TablePlace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The files in some tables' directories that other tables use: a clone, or a table whose data path leads there. Nothing
 * marks such files, so finding them reads the metadata of every table in the catalog and its trash.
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
    private final List<TablePlace> lenders;
    private final Map<String, Optional<String>> canonicalDirectories = new HashMap<>();

    /** By the canonical directory of a lender, the paths below it that each borrower names. */
    private final Map<String, Map<Borrower, Set<String>>> loans = new HashMap<>();

    /** A table that uses files of another. */
    record Borrower(String name, String location, boolean isDropped) {
        @Override
        public String toString() {
            return isDropped ? name + " (in the trash)" : name;
        }
    }

    private BorrowedFiles(List<TablePlace> lenders) {
        this.store = lenders.get(0).store();
        this.lenders = lenders;
        lenders.forEach(lender -> loans.put(store.canonical(lender.location()), new LinkedHashMap<>()));
    }

    /** There is at least one lender, and all have the same store. */
    static BorrowedFiles find(List<TablePlace> lenders, Catalog catalog) {
        BorrowedFiles found = new BorrowedFiles(lenders);
        for (String schema : catalog.schemas()) {
            unlessUnreadable(() -> catalog.list(schema).stream()
                    .filter(entry -> !entry.isView())
                    .forEach(entry -> unlessUnreadable(() -> catalog.loadTable(entry.name())
                            .ifPresent(table -> found.examine(table, /* isDropped= */ false)))));
        }
        for (Supplier<Optional<Table>> dropped : catalog.trashedTables()) {
            unlessUnreadable(() -> dropped.get().ifPresent(table -> found.examine(table, /* isDropped= */ true)));
        }
        return found;
    }

    /** The canonical locations in a table's directory that other tables name. */
    public static Set<String> in(TablePlace lender, Catalog catalog) {
        String directory = lender.store().canonical(lender.location());
        return find(List.of(lender), catalog).loansOf(lender).values().stream()
                .flatMap(Set::stream)
                .map(path -> Locations.child(directory, path))
                .collect(toSet());
    }

    /** Fails if deleting the table's directory would take files from another table. */
    public static void requireNone(TableName lender, Catalog catalog) {
        List<Borrower> borrowers = new ArrayList<>();
        unlessUnreadable(() -> catalog.loadTable(lender)
                .map(Table::place)
                .ifPresent(
                        place -> borrowers.addAll(find(List.of(place), catalog).borrowersOf(place))));
        if (!borrowers.isEmpty()) {
            throw refusal("delete the files of " + lender, borrowers, "DROP TABLE .. PURGE");
        }
    }

    List<Borrower> borrowersOf(TablePlace lender) {
        return borrowersOf(lender, lender.location());
    }

    /**
     * Those that name a file which the lender still has. The rest borrowed from an earlier table in the same place.
     *
     * @param present where the lender's files are now
     */
    List<Borrower> borrowersOf(TablePlace lender, String present) {
        return loansOf(lender).entrySet().stream()
                .filter(loan -> loan.getValue().stream()
                        .anyMatch(path ->
                                store.stat(Locations.child(present, path)).isPresent()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The remedy is the statement that makes a borrower cease to count. */
    static LakehouseException refusal(String action, List<Borrower> borrowers, String remedy) {
        String names = borrowers.stream().map(Borrower::toString).distinct().collect(joining(", "));
        StringBuilder message = new StringBuilder("Cannot " + action + ": " + names);
        message.append(borrowers.size() == 1 ? " uses its files." : " use its files.");
        if (borrowers.stream().anyMatch(borrower -> !borrower.isDropped())) {
            message.append(" First remove each such table with ")
                    .append(remedy)
                    .append(", after copying any rows that you want with CREATE TABLE .. AS SELECT. Or keep it:")
                    .append(" CREATE OR REPLACE it with its own rows, and VACUUM its earlier versions.");
        }
        if (borrowers.stream().anyMatch(Borrower::isDropped)) {
            message.append(" To be rid of a table in the trash, VACUUM TRASH, or UNDROP it and drop it with PURGE.");
        }
        return new LakehouseException(ErrorCode.READ_ONLY, message.toString());
    }

    private Map<Borrower, Set<String>> loansOf(TablePlace lender) {
        return loans.getOrDefault(store.canonical(lender.location()), Map.of());
    }

    private void examine(Table table, boolean isDropped) {
        TablePlace place = table.place();
        Optional<String> own = canonical(place.location());
        own.filter(loans::containsKey).ifPresent(directory -> checkNotShared(table, directory));
        List<String> others = loans.keySet().stream()
                .filter(directory -> !own.equals(Optional.of(directory)))
                .toList();
        if (!others.isEmpty()) {
            Borrower borrower = new Borrower(place.name(), place.location(), isDropped);
            // Whatever its metadata names, a table that lies within a lender's directory would go with it.
            own.filter(directory -> others.stream().anyMatch(lender -> Locations.isInside(directory, lender)))
                    .ifPresent(directory -> store.listRecursively(directory)
                            .forEach(file -> record(borrower, file.location(), others)));
            table.forEachNamedFile(file -> canonical(Locations.parent(file))
                    .ifPresent(parent -> record(borrower, Locations.child(parent, Locations.name(file)), others)));
        }
    }

    /** Unless a catalog keeps it, a table in a lender's directory is that lender under a second name. */
    private void checkNotShared(Table table, String directory) {
        String name = table.place().name();
        if (table.isKeptByCatalog()
                && lenders.stream().noneMatch(lender -> lender.name().equals(name))) {
            throw new LakehouseException(
                    ErrorCode.READ_ONLY,
                    "Cannot delete files in " + directory + ": " + name
                            + " lies there too, with a history of its own. Drop one of the two without PURGE");
        }
    }

    private void record(Borrower borrower, String file, List<String> directories) {
        for (String directory : directories) {
            if (Locations.isInside(file, directory)) {
                loans.computeIfAbsent(directory, unused -> new LinkedHashMap<>())
                        .computeIfAbsent(borrower, unused -> new LinkedHashSet<>())
                        .add(file.substring(Locations.child(directory, "").length()));
            }
        }
    }

    /** Empty for a place that the lenders' store cannot reach. */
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
