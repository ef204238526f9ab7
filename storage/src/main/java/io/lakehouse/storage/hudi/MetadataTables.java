package io.lakehouse.storage.hudi;

import io.lakehouse.storage.hudi.scan.TableState;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.hudi.slice.TableView;
import io.lakehouse.storage.hudi.timeline.Action;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.hudi.timeline.Timeline;
import io.lakehouse.storage.snapshot.Relation;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The relations that follow {@code $} in the name of a Hudi table. */
final class MetadataTables {
    static final List<String> NAMES = List.of("history", "files", "partitions", "properties", "ro");

    private final TableState state;
    private final TableView view;

    MetadataTables(TableState state, TableView view) {
        this.state = state;
        this.view = view;
    }

    Snapshot open(String kind) {
        String name = state.place().name() + "$" + kind;
        return switch (kind) {
            case "history" -> history(name);
            case "files" -> files(name);
            case "partitions" -> partitions(name);
            case "properties" -> properties(name);
            case "ro" -> state.snapshot(view).readOptimized();
            default -> throw new IllegalArgumentException(kind);
        };
    }

    private Snapshot history(String name) {
        Timeline timeline = state.timeline();
        Relation<Action> relation = new Relation<>();
        relation.addBigint("version", commit -> Long.valueOf(commit.time()));
        relation.add(
                "committed_at",
                DataType.TIMESTAMP_TZ,
                commit -> state.completedAt(commit)
                        .map(time -> Timestamps.fromInstant(TypeKind.TIMESTAMP_TZ, time))
                        .orElse(null));
        relation.addText(
                "operation",
                commit -> timeline.findMetadata(commit)
                        .map(metadata -> metadata.operation().toLowerCase(Locale.ROOT))
                        .orElse(null));

        relation.addText("action", Action::kind);
        relation.add("is_archived", DataType.BOOLEAN, commit -> !timeline.isActive(commit.time()));
        return relation.over(
                name,
                () -> Stream.concat(timeline.archivedCommits().stream(), view.commits().stream())
                        .filter(commit -> view.includes(commit.time())));
    }

    private record SliceFile(GroupId group, GroupFile file) {}

    private Snapshot files(String name) {
        Relation<SliceFile> relation = new Relation<>();
        relation.addText("file_path", item -> item.file().location());
        relation.addText("content", item -> item.file().isLog() ? "log" : "data");
        relation.addText("partition", item -> item.group().partition());
        relation.addBigint("record_count", item -> item.file().isLog() ? null : rowCount(item.file()));
        relation.addBigint("file_size_in_bytes", item -> item.file().stored().length());
        relation.addText("file_id", item -> item.group().fileId());
        relation.addText("instant", item -> item.file().instant());
        return relation.over(
                name,
                () -> view.slices().stream()
                        .flatMap(slice -> slice.files().stream().map(file -> new SliceFile(slice.group(), file))));
    }

    private Snapshot partitions(String name) {
        Relation<List<FileSlice>> relation = new Relation<>();
        relation.addText("partition", slices -> slices.get(0).group().partition());
        relation.addBigint(
                "record_count",
                slices -> slices.stream()
                        .flatMap(slice -> slice.base().stream())
                        .mapToLong(this::rowCount)
                        .sum());
        relation.addBigint(
                "file_count",
                slices -> slices.stream()
                        .filter(slice -> slice.base().isPresent())
                        .count());
        relation.addBigint(
                "log_file_count",
                slices ->
                        slices.stream().mapToLong(slice -> slice.logs().size()).sum());
        relation.addBigint(
                "total_data_file_size_in_bytes",
                slices -> slices.stream()
                        .flatMap(slice -> slice.base().stream())
                        .mapToLong(file -> file.stored().length())
                        .sum());
        return relation.over(
                name,
                () -> view.slices().stream()
                        .collect(Collectors.groupingBy(
                                slice -> slice.group().partition(), TreeMap::new, Collectors.toList()))
                        .values()
                        .stream());
    }

    private Snapshot properties(String name) {
        Relation<Map.Entry<String, String>> relation = new Relation<>();
        relation.addText("key", Map.Entry::getKey);
        relation.addText("value", Map.Entry::getValue);
        return relation.over(name, () -> state.config().properties().entrySet().stream());
    }

    private long rowCount(GroupFile base) {
        return base.rowCount(state.place().store());
    }
}
