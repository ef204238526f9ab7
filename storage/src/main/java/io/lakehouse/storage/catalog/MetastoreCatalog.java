package io.lakehouse.storage.catalog;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.type.Names;
import io.lakehouse.storage.write.Isolation;
import io.lakehouse.storage.write.WriteSession;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * The catalog of a {@link Metastore}: names match without case, and the default schema is made when something is first
 * put in it. New names must suit a directory, since services make one of them. There is no trash, since dropping a
 * table leaves its files where they are.
 */
public final class MetastoreCatalog implements Catalog {
    private final Metastore metastore;
    private final Environment environment;
    private final Runnable onClose;
    private final NameChecks checks = new NameChecks(this);
    private final AtomicBoolean closed = new AtomicBoolean();

    /** When it is closed, it closes the metastore and then runs the action, once. */
    public MetastoreCatalog(Metastore metastore, Environment environment, Runnable onClose) {
        this.onClose = onClose;
        this.metastore = metastore;
        this.environment = environment;
    }

    @Override
    public List<String> schemas() {
        Set<String> schemas = new TreeSet<>(metastore.schemas());
        schemas.add(DEFAULT_SCHEMA);
        return List.copyOf(schemas);
    }

    @Override
    public Optional<String> findSchema(String schema) {
        if (schema.equals(DEFAULT_SCHEMA)) {
            return Optional.of(schema);
        }
        return schema.isEmpty()
                ? Optional.empty()
                : metastore.findSchema(schema).or(() -> choose(schemas(), name -> name, schema));
    }

    @Override
    public void createSchema(String schema) {
        checks.checkNewSchema(schema);
        storeSchema(schema);
    }

    private void storeSchema(String schema) {
        new NameChange(() -> metastore.createSchema(schema), () -> isStored(schema), () -> true)
                .run("schema " + schema, environment);
    }

    private boolean isStored(String schema) {
        return metastore.findSchema(schema).isPresent();
    }

    @Override
    public void dropSchema(String schema) {
        String stored = checks.requireDroppableSchema(schema);
        Optional<String> content = list(stored).stream()
                .map(entry -> entry.name().toString())
                .findFirst()
                .or(() -> findNestedSchema(stored));
        if (content.isPresent()) {
            throw NameChecks.schemaNotEmpty(stored, content.get());
        }
        new NameChange(() -> metastore.dropSchema(stored), () -> !isStored(stored), () -> true)
                .run("schema " + stored, environment);
    }

    @Override
    public List<Entry> list(String schema) {
        return metastore.list(checks.requireSchema(schema)).stream()
                .sorted(Comparator.comparing(entry -> entry.name().name()))
                .toList();
    }

    @Override
    public Optional<Entry> find(TableName name) {
        return isBlank(name) ? Optional.empty() : metastore.find(name).or(() -> search(name));
    }

    @Override
    public Optional<Found> lookUp(TableName name) {
        return isBlank(name)
                ? Optional.empty()
                : metastore.lookUp(name).or(() -> search(name).map(Found::new));
    }

    /** Finds a name that is stored in another spelling. */
    private Optional<Entry> search(TableName name) {
        return findSchema(name.schema())
                .flatMap(schema ->
                        choose(metastore.list(schema), entry -> entry.name().name(), name.name()));
    }

    @Override
    public Optional<Table> loadTable(TableName name) {
        if (isBlank(name)) {
            return Optional.empty();
        }
        return metastore
                .loadTable(name)
                .or(() -> search(name)
                        .filter(entry -> !entry.isView())
                        .flatMap(entry -> metastore.loadTable(entry.name())));
    }

    @Override
    public WriteSession stageCreate(TableName name, TableDefinition definition) {
        return metastore.stageCreate(vacantName(name), definition, Optional.empty());
    }

    @Override
    public WriteSession stageCreateAt(TableName name, TableDefinition definition, String location) {
        return metastore.stageCreate(vacantName(name), definition, Optional.of(withoutTrailingSlash(location)));
    }

    @Override
    public WriteSession stageCreateOrReplace(TableName name, TableDefinition definition) {
        Optional<Table> existing = loadTable(name);
        if (existing.isEmpty()) {
            return stageCreate(name, definition);
        }
        String format = existing.get().format();
        if (!definition.format().orElse(format).equalsIgnoreCase(format)) {
            throw NameChecks.replacedByAnotherFormat(name, format);
        }
        return existing.get().stageReplace(definition, Isolation.SNAPSHOT);
    }

    @Override
    public void registerTable(TableName name, Optional<String> format, String location) {
        metastore.register(vacantName(name), format, withoutTrailingSlash(location));
    }

    @Override
    public void renameTable(TableName from, TableName to) {
        Entry source = require(from);
        boolean changesCaseOnly = !to.name().equals(source.name().name()) && find(to).equals(Optional.of(source));
        TableName target = changesCaseOnly ? new TableName(source.name().schema(), to.name()) : vacantName(to);
        Optional<String> version = metastore.version(source);
        new NameChange(
                        () -> metastore.rename(source, target),
                        () -> metastore.version(source).isEmpty()
                                && metastore.find(target).isPresent(),
                        () -> metastore.version(source).equals(version)
                                && metastore.find(target).isEmpty())
                .run(source.name().toString(), environment);
    }

    @Override
    public void dropTable(TableName name) {
        Entry table = requireTable(name);
        drop(table, () -> metastore.drop(table));
    }

    @Override
    public void purgeTable(TableName name) {
        Entry table = requireTable(name);
        Metastore.Purge purge = metastore.planPurge(table.name());
        drop(table, purge.drop());
        purge.deleteFiles().run();
    }

    private void drop(Entry entry, Runnable request) {
        Optional<String> version = versionUnlessDamaged(entry);
        new NameChange(
                        request,
                        () -> metastore.version(entry).isEmpty(),
                        () -> version.isPresent() && metastore.version(entry).equals(version))
                .run(entry.name().toString(), environment);
    }

    /** One must be able to drop a table that the service cannot load. */
    private Optional<String> versionUnlessDamaged(Entry entry) {
        try {
            return metastore.version(entry);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.IO && e.code() != ErrorCode.CORRUPT_DATA) {
                throw e;
            }
            return Optional.empty();
        }
    }

    @Override
    public void undropTable(TableName name) {
        throw new LakehouseException(
                ErrorCode.UNSUPPORTED,
                "A catalog has no trash. A table that was dropped without PURGE still has its files: bring it back"
                        + " with CREATE TABLE " + name + " LOCATION '<its directory>'");
    }

    @Override
    public List<DroppedTable> trash(Duration age) {
        return List.of();
    }

    @Override
    public List<DroppedTable> emptyTrash(Duration age) {
        return List.of();
    }

    @Override
    public Optional<View> loadView(TableName name) {
        if (isBlank(name)) {
            return Optional.empty();
        }
        return metastore
                .loadView(name)
                .or(() -> search(name).filter(Entry::isView).flatMap(entry -> metastore.loadView(entry.name())));
    }

    @Override
    public void createView(TableName name, View view) {
        TableName vacant = vacantName(name);
        new NameChange(
                        () -> metastore.createView(vacant, view),
                        () -> holds(vacant, view),
                        () -> metastore.find(vacant).isEmpty())
                .run(vacant.toString(), environment);
    }

    @Override
    public void createOrReplaceView(TableName name, View view) {
        Optional<Entry> existing = find(name).filter(Entry::isView);
        if (existing.isEmpty()) {
            createView(name, view);
            return;
        }
        TableName stored = existing.get().name();
        Optional<String> version = metastore.version(existing.get());
        BooleanSupplier isUntouched = () -> metastore.version(existing.get()).equals(version);
        new NameChange(
                        () -> metastore.replaceView(stored, view),
                        () -> !isUntouched.getAsBoolean() && holds(stored, view),
                        isUntouched)
                .run(stored.toString(), environment);
    }

    private boolean holds(TableName name, View view) {
        return metastore
                .loadView(name)
                .filter(stored -> stored.sql().equals(view.sql()))
                .isPresent();
    }

    @Override
    public void renameView(TableName from, TableName to) {
        renameTable(from, to);
    }

    @Override
    public void dropView(TableName name) {
        Entry view = require(name);
        NameChecks.checkDroppedAsView(view);
        drop(view, () -> metastore.drop(view));
    }

    @Override
    public boolean commitsTogether() {
        return metastore.commitsTogether();
    }

    @Override
    public boolean nestsSchemas() {
        return metastore.nestsSchemas();
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try {
            metastore.close();
        } finally {
            onClose.run();
        }
    }

    /** The name under which something may be created, in a schema that the service then has. */
    private TableName vacantName(TableName name) {
        DirectoryNames.check(name.name());
        String schema = checks.requireSchema(name.schema());
        checks.checkVacant(name);
        if (schema.equals(DEFAULT_SCHEMA) && !isStored(schema)) {
            try {
                storeSchema(schema);
            } catch (LakehouseException e) {
                if (e.code() != ErrorCode.ALREADY_EXISTS) {
                    throw e;
                }
            }
        }
        return new TableName(schema, name.name());
    }

    private static boolean isBlank(TableName name) {
        return name.schema().isEmpty() || name.name().isEmpty();
    }

    private static String withoutTrailingSlash(String location) {
        return location.replaceFirst("(?<=[^/])/+$", "");
    }

    private Entry require(TableName name) {
        return find(name).orElseThrow(() -> checks.tableNotFound(name));
    }

    private Entry requireTable(TableName name) {
        Entry table = require(name);
        NameChecks.checkDroppedAsTable(table);
        return table;
    }

    private static <T> Optional<T> choose(List<T> candidates, Function<T, String> nameOf, String typed) {
        int index = Names.indexOf(candidates.stream().map(nameOf).toList(), typed);
        return index < 0 ? Optional.empty() : Optional.of(candidates.get(index));
    }
}
