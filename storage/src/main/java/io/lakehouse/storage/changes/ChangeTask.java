package io.lakehouse.storage.changes;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.scan.LiveRows;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.Split;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.StreamTask;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The changes of one version, or of some of its files where no row needs to be matched with one in another file. */
record ChangeTask(String location, TablePart end, Revision revision, Difference difference) implements StreamTask {
    /** A guess, since counting the rows of some files means opening them. */
    private static final int BYTES_PER_ROW = 32;

    @Override
    public long estimatedRowCount() {
        List<ScanTask> tasks = new ArrayList<>();
        if (difference instanceof Difference.Recorded recorded) {
            tasks.addAll(recorded.files().tasks());
        } else if (difference instanceof Difference.Compared compared) {
            tasks.addAll(compared.before().tasks());
            tasks.addAll(compared.after().tasks());
        }
        return tasks.stream()
                .mapToLong(task -> task instanceof FileTask file
                        ? 1 + file.length() / BYTES_PER_ROW
                        : ((StreamTask) task).estimatedRowCount())
                .sum();
    }

    @Override
    public BatchReader open(List<Field> columns) {
        return open(columns, WorkContext.serial());
    }

    @Override
    public BatchReader open(List<Field> columns, WorkContext work) {
        List<Field> visible = columns.stream()
                .filter(column -> !ChangeFeed.OWN_COLUMNS.contains(column))
                .map(column -> end.snapshot().schema().findById(column.id()).orElseThrow())
                .toList();
        BatchReader changes = ChangeFeed.explaining(end, revision, () -> changes(visible, work));
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                Optional<Batch> batch = ChangeFeed.explaining(end, revision, () -> Optional.ofNullable(changes.next()));
                return batch.map(rows -> arrange(rows, columns)).orElse(null);
            }

            @Override
            public void close() {
                changes.close();
            }
        };
    }

    /** Takes the table's columns among those wanted, in their order, followed by the type of change. */
    private Batch arrange(Batch rows, List<Field> columns) {
        List<Vector> vectors = new ArrayList<>();
        int next = 0;
        for (Field column : columns) {
            if (column.equals(ChangeFeed.CHANGE_TYPE)) {
                vectors.add(rows.column(rows.columns().size() - 1));
            } else if (ChangeFeed.OWN_COLUMNS.contains(column)) {
                vectors.add(ConstantVector.of(column.type(), ChangeFeed.valueOf(column, revision), rows.size()));
            } else {
                vectors.add(rows.column(next++));
            }
        }
        return new Batch(vectors, rows.size());
    }

    private BatchReader changes(List<Field> visible, WorkContext work) {
        if (difference instanceof Difference.Recorded recorded) {
            return new ChangedRows(recorded.files(), end, Map.of())
                    .read(visible, List.of(ChangeFeed.CHANGE_TYPE), work, UnaryOperator.identity());
        }
        return compare((Difference.Compared) difference, visible, work);
    }

    private BatchReader compare(Difference.Compared compared, List<Field> visible, WorkContext work) {
        Map<String, FileTask> earlierFiles = filesOf(compared.before());
        Map<String, PositionSet> hidden = new HashMap<>();
        Map<String, PositionSet> revealed = new HashMap<>();
        for (FileTask later : filesOf(compared.after()).values()) {
            FileTask earlier = earlierFiles.get(later.location());
            if (earlier != null) {
                work.checkCancelled();
                PositionSet before = LiveRows.of(compared.before().snapshot(), earlier, work);
                PositionSet after = LiveRows.of(compared.after().snapshot(), later, work);
                hidden.put(later.location(), before.minus(after));
                revealed.put(later.location(), after.minus(before));
            }
        }
        ChangedRows left = new ChangedRows(compared.before(), end, hidden);
        ChangedRows entered = new ChangedRows(compared.after(), end, revealed);
        if (left.isEmpty() || entered.isEmpty() || compared.matching().equals(RowMatching.NEVER)) {
            return Scan.read(List.<Split>of(
                    hint -> left.read(visible, List.of(), work, ChangeType.DELETE::label),
                    hint -> entered.read(visible, List.of(), work, ChangeType.INSERT::label)));
        }
        return new MatchedRows(
                left, entered, compared.matching(), end.snapshot().schema().fields(), visible, work);
    }

    private static Map<String, FileTask> filesOf(TablePart part) {
        Map<String, FileTask> files = new LinkedHashMap<>();
        for (ScanTask task : part.tasks()) {
            if (task instanceof FileTask file) {
                files.put(file.location(), file);
            }
        }
        return files;
    }
}
