package io.lakehouse.storage.catalog;

import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.catalog.WarehouseLayout.Resident;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TableFormat;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.table.ViewFormat;
import io.lakehouse.storage.type.Names;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A catalog that is nothing but a directory tree: a table exists because its directory holds one. */
public final class DirectoryCatalog implements Catalog {
    private final WarehouseLayout layout;
    private final Trash trash;
    private final Lenders lenders;
    private final RemoteLookUp remoteLookUp;
    private final Runnable onClose;
    private final NameChecks checks = new NameChecks(this);
    private final AtomicBoolean closed = new AtomicBoolean();

    /**
     * Touches nothing. The root need not exist until the first write.
     *
     * @param formats the first is the default for new tables
     * @param onClose runs once, when the catalog is closed
     */
    public DirectoryCatalog(
            ObjectStore store,
            String root,
            List<TableFormat> formats,
            ViewFormat views,
            Environment environment,
            Runnable onClose) {
        this.layout = new WarehouseLayout(store, root, List.copyOf(formats), views);
        this.trash = Trash.of(layout, environment);
        this.lenders = new Lenders(layout, trash, this);
        this.remoteLookUp = new RemoteLookUp(layout);
        this.onClose = onClose;
    }

    @Override
    public List<String> schemas() {
        return layout.schemas();
    }

    @Override
    public Optional<String> findSchema(String schema) {
        return layout.findSchema(schema);
    }

    @Override
    public void createSchema(String schema) {
        checks.checkNewSchema(schema);
        trash.makeRoom(layout.directoryOf(schema));
        checkCanHoldTables(schema);
        layout.store().createDirectory(layout.directoryOf(schema));
    }

    @Override
    public void dropSchema(String schema) {
        String stored = checks.requireDroppableSchema(schema);
        if (!trash.removeIfEmpty(layout.directoryOf(stored))) {
            List<Entry> entries = list(stored);
            String content = entries.isEmpty()
                    ? "files that belong to no table, in " + layout.directoryOf(stored)
                    : entries.get(0).name().toString();
            throw NameChecks.schemaNotEmpty(stored, content);
        }
    }

    @Override
    public List<Entry> list(String schema) {
        return layout.residents(checks.requireSchema(schema), name -> true).stream()
                .map(Resident::entry)
                .toList();
    }

    @Override
    public Optional<Entry> find(TableName name) {
        return layout.find(name).map(Resident::entry);
    }

    @Override
    public Optional<Found> lookUp(TableName name) {
        return layout.isRemote() ? remoteLookUp.lookUp(name) : Catalog.super.lookUp(name);
    }

    @Override
    public Optional<Executor> background() {
        return layout.isRemote() ? Optional.of(layout.store().background()) : Optional.empty();
    }

    @Override
    public Optional<Table> loadTable(TableName name) {
        Optional<Table> loaded = layout.isRemote() ? remoteLookUp.lookUp(name).flatMap(Found::table) : Optional.empty();
        return loaded.isPresent()
                ? loaded
                : layout.find(name).flatMap(found -> found.format().map(format -> format.open(found.place())));
    }

    @Override
    public WriteSession stageCreate(TableName name, TableDefinition definition) {
        TableFormat format = definition
                .format()
                .map(this::formatNamed)
                .orElse(layout.formats().get(0));
        TablePlace place = vacantPlace(name);
        checkNoStrangers(name, place, format::isRemnant);
        return format.stageCreate(place, definition);
    }

    @Override
    public WriteSession stageCreateOrReplace(TableName name, TableDefinition definition) {
        Optional<Table> existing = loadTable(name);
        if (existing.isEmpty()) {
            return stageCreate(name, definition);
        }
        String format = existing.get().format();
        if (definition
                .format()
                .filter(wanted -> !formatNamed(wanted).name().equals(format))
                .isPresent()) {
            throw NameChecks.replacedByAnotherFormat(name, format);
        }
        return existing.get().stageReplace(definition, Isolation.SNAPSHOT);
    }

    @Override
    public void noteClone(TablePlace source) {
        lenders.note(source);
    }

    @Override
    public void renameTable(TableName from, TableName to) {
        Resident source = require(from);
        checkMovable(source, "renamed");
        if (layout.isRemote()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    source.name() + " cannot be renamed: a bucket cannot move a directory, so only a catalog can rename"
                            + " a table there. Copy it with CREATE TABLE .. AS SELECT");
        }
        boolean changesCaseOnly = !to.name().equals(source.name().name())
                && layout.find(to)
                        .filter(found -> found.name().equals(source.name()))
                        .isPresent();
        TablePlace target = changesCaseOnly ? placeOf(to) : vacantPlace(to);
        lenders.checkRename(source.place());
        clear(target.location());
        source.format().ifPresent(format -> format.prepareMove(layout.store(), source.location(), target.location()));
        layout.store().moveDirectory(source.location(), target.location());
        SharedCaches.forgetTable(source.location());
        try {
            source.format().ifPresent(format -> format.open(target).alter(List.of(new TableChange.Relocate())));
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.COMMIT_UNKNOWN) {
                moveBack(target, source.location(), e);
            }
            throw e;
        }
        lenders.forget(layout.pathOf(source.location()));
    }

    private void moveBack(TablePlace moved, String origin, LakehouseException reason) {
        try {
            layout.store().moveDirectory(moved.location(), origin);
        } catch (LakehouseException e) {
            reason.addSuppressed(e);
            throw new LakehouseException(
                    ErrorCode.COMMIT_UNKNOWN,
                    "The table may or may not have been renamed to " + moved.name() + ": " + reason.getMessage(),
                    reason);
        }
    }

    /** One step, where the store can move a directory. */
    @Override
    public void renameView(TableName from, TableName to) {
        try {
            renameTable(from, to);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.UNSUPPORTED) {
                throw e;
            }
            Catalog.super.renameView(from, to);
        }
    }

    @Override
    public void dropTable(TableName name) {
        dropTables(List.of(name));
    }

    @Override
    public void dropTables(List<TableName> names) {
        List<TablePlace> tables =
                names.stream().map(name -> droppableTable(name).place()).toList();
        lenders.checkDrop(tables);
        for (TablePlace table : tables) {
            trash.add(table.location());
            SharedCaches.forgetTable(table.location());
        }
    }

    @Override
    public void purgeTable(TableName name) {
        Resident table = droppableTable(name);
        if (layout.sharesFiles(table.location())) {
            throw new LakehouseException(
                    ErrorCode.READ_ONLY,
                    "Cannot delete files of " + table.name()
                            + ": its properties say that other tables may share them. Drop it without PURGE");
        }
        trash.purge(table.location());
        SharedCaches.forgetTable(table.location());
        lenders.forget(layout.pathOf(table.location()));
    }

    @Override
    public void undropTable(TableName name) {
        List<Trash.Item> items = new ArrayList<>(trash.items());
        Collections.reverse(items);
        List<String> names =
                items.stream().map(item -> item.table().name().toString()).toList();
        Trash.Item item = items.stream()
                .filter(candidate -> candidate.table().name().toString().equalsIgnoreCase(name.toString()))
                .min(Comparator.comparing(candidate -> !candidate.table().name().equals(name)))
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.TABLE_NOT_FOUND,
                        "Table '" + name + "' is not in the trash." + Suggestions.didYouMean(name.toString(), names)));
        checks.checkVacant(name);
        trash.restore(item);
    }

    @Override
    public List<DroppedTable> trash(Duration age) {
        return lenders.unneeded(trash.due(age)).stream().map(Trash.Item::table).toList();
    }

    @Override
    public List<Supplier<Optional<Table>>> trashedTables() {
        return trash.items().stream()
                .<Supplier<Optional<Table>>>map(
                        item -> () -> layout.open(item.table().name(), item.location()))
                .toList();
    }

    @Override
    public List<DroppedTable> emptyTrash(Duration age) {
        List<Trash.Item> deleted = trash.empty(lenders.unneeded(trash.due(age)));
        for (Trash.Item item : deleted) {
            lenders.forget(item.path());
            SharedCaches.forgetTable(item.location());
        }
        return deleted.stream().map(Trash.Item::table).toList();
    }

    @Override
    public Optional<View> loadView(TableName name) {
        return findView(name).map(found -> layout.views().read(found.place()));
    }

    @Override
    public void createView(TableName name, View view) {
        TablePlace place = vacantPlace(name);
        checkNoStrangers(name, place, path -> Locations.name(path).startsWith("."));
        layout.views().create(place, view);
    }

    @Override
    public void createOrReplaceView(TableName name, View view) {
        findView(name)
                .ifPresentOrElse(found -> layout.views().replace(found.place(), view), () -> createView(name, view));
    }

    @Override
    public void dropView(TableName name) {
        Resident view = require(name);
        NameChecks.checkDroppedAsView(view.entry());
        checkMovable(view, "dropped");
        trash.purge(view.location());
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            onClose.run();
        }
    }

    private Optional<Resident> findView(TableName name) {
        return layout.find(name).filter(found -> found.format().isEmpty());
    }

    private Resident require(TableName name) {
        return layout.find(name).orElseThrow(() -> checks.tableNotFound(name));
    }

    private Resident droppableTable(TableName name) {
        Resident table = require(name);
        NameChecks.checkDroppedAsTable(table.entry());
        checkMovable(table, "dropped");
        return table;
    }

    private void checkMovable(Resident resident, String action) {
        String refusal = resident.name() + " cannot be " + action + ": ";
        if (resident.location().equals(layout.root())) {
            throw new LakehouseException(ErrorCode.READ_ONLY, refusal + "it is the root of the warehouse");
        }
        if (resident.format()
                .filter(format -> format.isOwnedByCatalog(layout.store(), resident.location()))
                .isPresent()) {
            throw new LakehouseException(ErrorCode.READ_ONLY, refusal + "it is read-only, since a catalog owns it");
        }
    }

    private TablePlace vacantPlace(TableName name) {
        TablePlace place = placeOf(name);
        checks.checkVacant(name);
        trash.makeRoom(place.location());
        return place;
    }

    private TablePlace placeOf(TableName name) {
        DirectoryNames.check(name.name());
        String schema = checks.requireSchema(name.schema());
        checkCanHoldTables(schema);
        String location = Locations.child(layout.directoryOf(schema), name.name());
        return layout.place(new TableName(schema, name.name()), location);
    }

    private void checkCanHoldTables(String schema) {
        for (String directory : List.of(layout.root(), layout.directoryOf(schema))) {
            if (layout.isOccupied(directory)) {
                throw new LakehouseException(
                        ErrorCode.INVALID_STATEMENT,
                        "Nothing can be created in " + directory + ": that directory is itself a table or view");
            }
        }
    }

    private void checkNoStrangers(TableName name, TablePlace place, Predicate<String> isRemnant) {
        for (StoredObject file : layout.store().listRecursively(place.location())) {
            if (!isRemnant.test(file.location().substring(place.location().length() + 1))) {
                checks.checkVacant(name);
                throw WarehouseLayout.inTheWay(place.location());
            }
        }
    }

    /** Makes room for a directory to be moved here. A failed creation may have left empty ones. */
    private void clear(String location) {
        if (!trash.removeIfEmpty(location)) {
            throw WarehouseLayout.inTheWay(location);
        }
    }

    private TableFormat formatNamed(String name) {
        List<String> names = layout.formats().stream().map(TableFormat::name).toList();
        int index = Names.indexOf(names, name);
        if (index < 0) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "The table format '" + name + "' is not supported; use " + String.join(" or ", names));
        }
        return layout.formats().get(index);
    }
}
