package io.lakehouse.storage.catalog;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.ViewFormat;
import io.lakehouse.storage.type.Names;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds what a warehouse directory holds. Never writes.
 *
 * <p>Tables and views are {@code <root>/<schema>/<name>}. Those directly under the root, or the root itself if it is a
 * table, belong to the default schema.
 */
record WarehouseLayout(ObjectStore store, String root, List<TableFormat> formats, ViewFormat views) {
    /** A directory that holds a table, or a view if there is no format. */
    record Resident(TableName name, TablePlace place, Optional<TableFormat> format) {
        String location() {
            return place.location();
        }

        Catalog.Entry entry() {
            return new Catalog.Entry(name, format.isEmpty());
        }
    }

    List<String> schemas() {
        Set<String> schemas = new TreeSet<>(Set.of(Catalog.DEFAULT_SCHEMA));
        children(root).stream().filter(this::isSchema).forEach(schemas::add);
        return List.copyOf(schemas);
    }

    Optional<String> findSchema(String name) {
        if (name.equals(Catalog.DEFAULT_SCHEMA)) {
            return Optional.of(name);
        }
        List<String> candidates = Stream.concat(Stream.of(Catalog.DEFAULT_SCHEMA), children(root).stream())
                .distinct()
                .filter(name::equalsIgnoreCase)
                .filter(candidate -> candidate.equals(Catalog.DEFAULT_SCHEMA) || isSchema(candidate))
                .toList();
        int index = Names.indexOf(candidates, name);
        return index < 0 ? Optional.empty() : Optional.of(candidates.get(index));
    }

    Optional<Resident> find(TableName name) {
        return findSchema(name.schema()).flatMap(schema -> {
            Optional<Resident> exact = DirectoryNames.isSafe(name.name())
                    ? recognise(schema, Locations.child(directoryOf(schema), name.name()))
                    : Optional.empty();
            return exact.or(() -> choose(residents(schema, name.name()::equalsIgnoreCase), name.name()));
        });
    }

    /** The tables and views of an existing schema whose names are wanted, sorted by name. */
    List<Resident> residents(String schema, Predicate<String> wanted) {
        boolean isDefault = schema.equals(Catalog.DEFAULT_SCHEMA);
        List<String> locations = new ArrayList<>();
        if (isDefault && isOccupied(root)) {
            locations.add(root);
        } else {
            for (String parent : isDefault ? List.of(directoryOf(schema), root) : List.of(directoryOf(schema))) {
                children(parent).forEach(child -> locations.add(Locations.child(parent, child)));
            }
        }
        Map<String, Resident> byName = new TreeMap<>();
        locations.removeIf(location -> !wanted.test(Locations.name(location)));
        WorkContext.forCallsTo(store, root).map(locations, location -> recognise(schema, location)).stream()
                .flatMap(Optional::stream)
                .forEach(resident -> byName.putIfAbsent(resident.name().name(), resident));
        return List.copyOf(byName.values());
    }

    String directoryOf(String schema) {
        return Locations.child(root, schema);
    }

    /** What follows the root in a location. */
    String pathOf(String location) {
        return location.substring(Locations.child(root, "").length());
    }

    /** Whether directories cannot be moved, so that dropped tables lie under {@link Tombstones}. */
    boolean isRemote() {
        return store.isRemote(root);
    }

    TablePlace place(TableName name, String location) {
        return new TablePlace(name.toString(), isRemote() ? Tombstones.guarding(store, location) : store, location);
    }

    static LakehouseException inTheWay(String location) {
        return new LakehouseException(
                ErrorCode.INVALID_STATEMENT,
                "The directory " + location + " already holds other files; move them or choose another name");
    }

    /** Whether the directory is itself a table or a view, dropped or not. */
    boolean isOccupied(String location) {
        ObjectStore seen = examine(location);
        return isDropped(seen, location) || formatAt(seen, location).isPresent() || views.recognises(seen, location);
    }

    /** The table in a directory, even if it has been dropped. */
    Optional<Table> open(TableName name, String location) {
        return formatAt(examine(location), location).map(format -> format.open(place(name, location)));
    }

    boolean sharesFiles(String location) {
        return formatAt(examine(location), location)
                .filter(format -> format.sharesFiles(store, location))
                .isPresent();
    }

    private Optional<Resident> recognise(String schema, String location) {
        ObjectStore seen = examine(location);
        if (isDropped(seen, location)) {
            return Optional.empty();
        }
        Optional<TableFormat> format = formatAt(seen, location);
        if (format.isEmpty() && !views.recognises(seen, location)) {
            return Optional.empty();
        }
        TableName name = new TableName(schema, Locations.name(location));
        return Optional.of(new Resident(name, place(name, location), format));
    }

    /** The store to ask what a directory holds. */
    private ObjectStore examine(String location) {
        return isRemote() ? new ListedDirectory(store, location) : store;
    }

    private boolean isDropped(ObjectStore seen, String location) {
        return isRemote() && Tombstones.marks(seen, location);
    }

    private Optional<TableFormat> formatAt(ObjectStore seen, String location) {
        return formats.stream()
                .filter(format -> format.recognises(seen, location))
                .findFirst();
    }

    private boolean isSchema(String child) {
        return !isOccupied(directoryOf(child)) && !isOccupied(root);
    }

    private static Optional<Resident> choose(List<Resident> candidates, String name) {
        int index = Names.indexOf(
                candidates.stream().map(resident -> resident.name().name()).toList(), name);
        return index < 0 ? Optional.empty() : Optional.of(candidates.get(index));
    }

    private List<String> children(String directory) {
        return store.list(directory).directories().stream()
                .filter(DirectoryNames::isSafe)
                .toList();
    }
}
