package io.lakehouse.storage.delta.scan;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.Protocol;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.log.History;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Relation;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The relations that describe a table. Columns are named as those of Iceberg tables, where both have them. */
public final class MetadataTables {
    public static final List<String> NAMES = List.of("history", "properties", "protocol", "files", "partitions");

    private record Commit(long version, Instant time, JsonNode info, long addedFiles, long removedFiles) {}

    private MetadataTables() {}

    public static Snapshot of(DeltaSnapshot snapshot, String kind) {
        String name = snapshot.name() + "$" + kind;
        return switch (kind) {
            case "history" -> history(name, snapshot.table());
            case "properties" -> properties(name, snapshot.definition());
            case "protocol" -> protocol(name, snapshot.definition().protocol());
            case "files" -> files(name, snapshot);
            case "partitions" -> partitions(name, snapshot);
            default -> throw new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "Table " + name + " not found");
        };
    }

    private static Snapshot history(String name, TableState state) {
        Relation<Commit> table = new Relation<>();
        table.addBigint("version", Commit::version);
        table.addTime("committed_at", commit -> commit.time().toEpochMilli());
        table.addText("operation", commit -> commit.info().path("operation").textValue());
        table.addBigint("added_files", Commit::addedFiles);
        table.addBigint("removed_files", Commit::removedFiles);
        table.addText("engine", commit -> commit.info().path("engineInfo").textValue());
        return table.over(name, () -> {
            History history = state.history();
            return history.versions().stream()
                    .flatMap(version -> History.unlessCleanedUp(() -> commit(state, history, version)).stream());
        });
    }

    private static Commit commit(TableState state, History history, long version) {
        List<Action> actions = state.log().readCommit(version);
        return new Commit(
                version,
                history.timeOf(version),
                History.commitInfo(actions),
                count(actions, Action.ADD),
                count(actions, Action.REMOVE));
    }

    private static long count(List<Action> actions, String kind) {
        return actions.stream().filter(action -> action.is(kind)).count();
    }

    private static Snapshot properties(String name, Definition definition) {
        Relation<Map.Entry<String, String>> table = new Relation<>();
        table.addText("key", Map.Entry::getKey);
        table.addText("value", Map.Entry::getValue);
        return table.over(name, () -> definition.properties().entrySet().stream());
    }

    private static Snapshot protocol(String name, Protocol protocol) {
        Relation<Protocol> table = new Relation<>();
        table.add("reader_version", DataType.INTEGER, Protocol::readerVersion);
        table.add("writer_version", DataType.INTEGER, Protocol::writerVersion);
        table.add("features", DataType.array(DataType.VARCHAR), row -> List.copyOf(row.features()));
        return table.over(name, () -> Stream.of(protocol));
    }

    private static Snapshot files(String name, DeltaSnapshot snapshot) {
        Relation<DeltaFile> table = new Relation<>();
        table.addText("file_path", DeltaFile::location);
        addPartition(table, snapshot, DeltaFile::partition);
        table.addBigint("record_count", DeltaFile::rowCount);
        table.addBigint("file_size_in_bytes", DeltaFile::length);
        table.addBigint("deleted_record_count", MetadataTables::deletedRows);
        table.addBigint("first_row_id", file -> file.action().baseRowId());
        table.addText(
                "statistics",
                file -> file.action().statistics().isObject()
                        ? file.action().statistics().toString()
                        : null);
        return table.over(name, () -> snapshot.files().stream());
    }

    private static Snapshot partitions(String name, DeltaSnapshot snapshot) {
        Relation<List<DeltaFile>> table = new Relation<>();
        addPartition(table, snapshot, files -> files.get(0).partition());
        table.addBigint(
                "record_count",
                files -> files.stream().mapToLong(DeltaFile::rowCount).sum());
        table.addBigint("file_count", List::size);
        table.addBigint(
                "total_data_file_size_in_bytes",
                files -> files.stream().mapToLong(DeltaFile::length).sum());
        table.addBigint(
                "deleted_record_count",
                files -> files.stream().mapToLong(MetadataTables::deletedRows).sum());
        return table.over(
                name,
                () -> snapshot.files().stream()
                        .collect(groupingBy(DeltaFile::partition, LinkedHashMap::new, Collectors.toList()))
                        .values()
                        .stream());
    }

    private static <T> void addPartition(
            Relation<T> table, DeltaSnapshot snapshot, Function<T, @Nullable Object> values) {
        List<Field> columns = snapshot.definition().partitionColumns();
        if (!columns.isEmpty()) {
            table.add("partition", DataType.struct(columns).plain(), values);
        }
    }

    private static long deletedRows(DeltaFile file) {
        return file.deletes().exactCount().orElseThrow();
    }
}
