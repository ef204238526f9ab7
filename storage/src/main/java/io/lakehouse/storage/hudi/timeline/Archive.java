package io.lakehouse.storage.hudi.timeline;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.FileFormat;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.hudi.config.StoredNames;
import io.lakehouse.storage.hudi.log.LogBlock;
import io.lakehouse.storage.hudi.log.LogFileReader;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The completed instants that have left the active timeline. */
final class Archive {
    static final Field TIME = Field.of("instantTime", DataType.VARCHAR);
    static final Field COMPLETION = Field.of("completionTime", DataType.VARCHAR);
    static final Field KIND = Field.of("action", DataType.VARCHAR);
    static final Field METADATA = Field.of("metadata", DataType.VARBINARY);

    private static final List<Field> COLUMNS = List.of(TIME, KIND, COMPLETION);
    private static final List<Field> LEGACY_COLUMNS = textColumns("commitTime", "actionType", "actionState");

    private final ObjectStore store;
    private final String directory;
    private final TimelineCache cache;

    Archive(ObjectStore store, String directory, TimelineCache cache) {
        this.store = store;
        this.directory = directory;
        this.cache = cache;
    }

    private static List<Field> textColumns(String... names) {
        return Stream.of(names).map(name -> Field.of(name, DataType.VARCHAR)).toList();
    }

    /** By time. Files that a merge has superseded repeat the same instants, so the manifest is not needed. */
    Map<String, Action> read() {
        Map<String, Action> actions = new TreeMap<>();
        for (StoredObject file : store.list(directory).files()) {
            if (file.name().matches("\\d+_\\d+_\\d+\\.parquet")) {
                cache.archive(file, this::readParquet).forEach(action -> actions.put(action.time(), action));
            } else if (file.name().startsWith(".commits_.archive.")) {
                cache.archive(file, this::readLog).forEach(action -> actions.put(action.time(), action));
            }
        }
        return actions;
    }

    String directory() {
        return directory;
    }

    /** Of a commit that {@link #read} gave. */
    Optional<CommitMetadata> metadata(Action commit) {
        return commit.file().name().endsWith(".parquet")
                ? Optional.ofNullable(
                        cache.archivedCommits(commit.file(), this::readCommits).get(commit.time()))
                : Optional.empty();
    }

    private Map<String, CommitMetadata> readCommits(StoredObject file) {
        Map<String, CommitMetadata> commits = new HashMap<>();
        try (DataFileReader reader = open(file);
                BatchReader rows = reader.readAll(List.of(TIME, KIND, METADATA))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    String time = String.valueOf(batch.column(0).value(row));
                    if (String.valueOf(batch.column(1).value(row)).endsWith(Action.COMMIT)
                            && batch.column(2).value(row) instanceof Bytes content) {
                        commits.put(time, CommitMetadata.parse(file.location() + "#" + time, content.array()));
                    }
                }
            }
        }
        return commits;
    }

    private DataFileReader open(StoredObject file) {
        return DataFiles.open(FileFormat.PARQUET, store.open(file.location(), file.version()), FieldMatching.byName());
    }

    private List<Action> readParquet(StoredObject file) {
        try (DataFileReader reader = open(file)) {
            return rowsOf(reader.readAll(COLUMNS)).stream()
                    .map(row -> new Action(
                            row.get(0), row.get(1), Optional.of(row.get(2).isEmpty() ? row.get(0) : row.get(2)), file))
                    .toList();
        }
    }

    private List<Action> readLog(StoredObject file) {
        return LogFileReader.blocksOf(store, file).stream()
                .filter(block -> block.type() == LogBlock.Type.AVRO)
                .flatMap(block -> rowsOf(block.read(store, LEGACY_COLUMNS, StoredNames.UNCHANGED)).stream())
                .filter(row -> row.get(2).isEmpty() || row.get(2).equals("COMPLETED"))
                .map(row -> new Action(row.get(0), row.get(1), Optional.of(row.get(0)), file))
                .toList();
    }

    private static List<List<String>> rowsOf(BatchReader reader) {
        try (reader) {
            List<List<String>> rows = new ArrayList<>();
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(batch.row(row).stream()
                            .map(value -> Objects.toString(value, ""))
                            .toList());
                }
            }
            return rows;
        }
    }
}
