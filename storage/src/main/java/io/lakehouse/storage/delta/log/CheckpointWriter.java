package io.lakehouse.storage.delta.log;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.compression.Compression;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.io.MemoryOutputFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Writes a version's whole state as one Parquet file, which appears atomically. Statistics are kept as JSON. */
public final class CheckpointWriter {
    private static final DataType TEXT_MAP = DataType.map(DataType.VARCHAR, DataType.VARCHAR);
    private static final DataType TEXTS = DataType.array(DataType.VARCHAR);
    private static final Field VECTOR = struct(
            "deletionVector",
            text("storageType"),
            text("pathOrInlineDv"),
            integer("offset"),
            integer("sizeInBytes"),
            bigint("cardinality"),
            bigint("maxRowIndex"));
    private static final Field PARTITION = Field.of("partitionValues", TEXT_MAP);
    private static final Field TAGS = Field.of("tags", TEXT_MAP);
    private static final List<Field> KNOWN_COLUMNS = List.of(
            struct(Action.TRANSACTION, text("appId"), bigint("version"), bigint("lastUpdated")),
            struct(
                    Action.ADD,
                    text("path"),
                    PARTITION,
                    bigint("size"),
                    bigint("modificationTime"),
                    flag("dataChange"),
                    TAGS,
                    VECTOR,
                    bigint("baseRowId"),
                    bigint("defaultRowCommitVersion"),
                    text("clusteringProvider"),
                    text("stats")),
            struct(
                    Action.REMOVE,
                    text("path"),
                    bigint("deletionTimestamp"),
                    flag("dataChange"),
                    flag("extendedFileMetadata"),
                    PARTITION,
                    bigint("size"),
                    TAGS,
                    VECTOR,
                    bigint("baseRowId"),
                    bigint("defaultRowCommitVersion")),
            struct(
                    Action.METADATA,
                    text("id"),
                    text("name"),
                    text("description"),
                    struct("format", text("provider"), Field.of("options", TEXT_MAP)),
                    text("schemaString"),
                    Field.of("partitionColumns", TEXTS),
                    Field.of("configuration", TEXT_MAP),
                    bigint("createdTime")),
            struct(
                    Action.PROTOCOL,
                    integer("minReaderVersion"),
                    integer("minWriterVersion"),
                    Field.of("readerFeatures", TEXTS),
                    Field.of("writerFeatures", TEXTS)),
            struct(Action.DOMAIN, text("domain"), text("configuration"), flag("removed")));

    private final TableState table;

    public CheckpointWriter(TableState table) {
        this.table = table;
    }

    public void write() {
        table.definition().protocol().checkWritable(table.name());
        List<Action> actions = actions();
        DataType rowType = DataType.struct(KNOWN_COLUMNS);
        for (Action action : actions) {
            rowType = JsonColumns.covering(rowType, action.toLine());
        }
        LogDirectory log = table.log();
        String file = log.checkpointFile(table.version());
        byte[] content = encode(file, rowType, actions);
        Fingerprint source = requireNonNull(table.state().source());
        if (!source.holds(log.store()) || !log.store().putIfAbsent(file, content)) {
            return;
        }
        if (!source.holds(log.store())) {
            withdraw(file, content);
        } else if (log.list().checkpoints().higherKey(table.version()) == null) {
            writeHint(file, actions.size());
        }
    }

    /** If the directory has just been moved away, the hint is taken back, or it would be in the way of a return. */
    private void writeHint(String checkpoint, int size) {
        ObjectStore store = table.log().store();
        String hint = table.log().hintFile();
        store.replace(
                hint, Json.toBytes(Json.object().put("version", table.version()).put("size", size)));
        if (!store.isRemote(hint) && store.stat(checkpoint).isEmpty()) {
            store.delete(hint);
        }
    }

    /** The table has left its directory, where the checkpoint would pass for a table, or for a version of another. */
    private void withdraw(String file, byte[] content) {
        ObjectStore store = table.log().store();
        store.stat(file)
                .filter(found -> Arrays.equals(store.readAll(found), content))
                .ifPresent(store::deleteIfUnchanged);
    }

    private List<Action> actions() {
        LogState state =
                table.state().withoutExpiredTombstones(table.environment().now());
        Definition definition = state.definition();
        List<Action> actions = new ArrayList<>();
        if (definition.protocol().supports(Feature.V2_CHECKPOINT)) {
            actions.add(new Action(Action.CHECKPOINT_METADATA, Json.object().put("version", state.version())));
        }
        actions.add(new Action(Action.PROTOCOL, definition.protocol().json()));
        actions.add(new Action(Action.METADATA, definition.metadata().json()));
        actions.addAll(state.transactions().values());
        actions.addAll(state.domains().values());
        state.files().values().forEach(file -> actions.add(file.restated(Action.ADD, false)));

        for (FileAction tombstone : state.tombstones().values()) {
            Action removal = tombstone.restated(Action.REMOVE, false);
            removal.body().remove("stats");
            actions.add(removal);
        }
        return actions;
    }

    private static byte[] encode(String file, DataType rowType, List<Action> actions) {
        Schema schema = new Schema(rowType.children()).withFreshIds();
        WriterOptions options =
                WriterOptions.DEFAULT.withoutFieldIds().withCompression(Compression.SNAPPY, OptionalInt.empty());
        MemoryOutputFile output = new MemoryOutputFile(file);
        try (DataFileWriter writer = DataFiles.create(output, schema, options)) {
            for (int from = 0; from < actions.size(); from += Batch.TARGET_SIZE) {
                List<List<@Nullable Object>> rows =
                        actions.subList(from, Math.min(actions.size(), from + Batch.TARGET_SIZE)).stream()
                                .map(action -> JsonColumns.members(rowType, action.toLine()))
                                .toList();
                writer.write(Batch.ofRows(schema.types(), rows));
            }
            writer.finish();
        }
        return output.bytes().toArray();
    }

    private static Field struct(String name, Field... members) {
        return Field.of(name, DataType.struct(List.of(members)));
    }

    private static Field text(String name) {
        return Field.of(name, DataType.VARCHAR);
    }

    private static Field integer(String name) {
        return Field.of(name, DataType.INTEGER);
    }

    private static Field bigint(String name) {
        return Field.of(name, DataType.BIGINT);
    }

    private static Field flag(String name) {
        return Field.of(name, DataType.BOOLEAN);
    }
}
