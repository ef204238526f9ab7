package io.lakehouse.storage.changes;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.sort.ExternalSorter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Matches the rows that left a table with those that entered it. Both sides are sorted by identity, on disk if they do
 * not fit in memory, and then merged. Sorted rows hold the wanted columns, a stamp and the identity; the result holds
 * the wanted columns and the type of change.
 */
final class MatchedRows implements BatchReader {
    private static final int STAMP_AND_IDENTITY = 2;

    private final WorkContext work;
    private final Side left;
    private final Side entered;
    private final Deque<Batch> ready = new ArrayDeque<>();
    private boolean isSorted;

    /**
     * Reads nothing yet.
     *
     * @param wanted some of {@code allColumns}
     */
    MatchedRows(
            ChangedRows left,
            ChangedRows entered,
            RowMatching matching,
            List<Field> allColumns,
            List<Field> wanted,
            WorkContext work) {
        this.work = work;
        Keying keying = new Keying(matching, allColumns, wanted);
        this.left = new Side(keying.read(left, work), ChangeType.DELETE, ChangeType.UPDATE_PREIMAGE, work);
        this.entered = new Side(keying.read(entered, work), ChangeType.INSERT, ChangeType.UPDATE_POSTIMAGE, work);
    }

    @Override
    public @Nullable Batch next() {
        if (!isSorted) {
            left.sort();
            entered.sort();
            isSorted = true;
        }
        while (ready.isEmpty()) {
            work.checkCancelled();
            boolean hasLeft = left.load();
            boolean hasEntered = entered.load();
            if (hasLeft && hasEntered) {
                merge();
            } else if (hasLeft || hasEntered) {
                (hasLeft ? left : entered).takeRestAsUnmatched();
            } else {
                return null;
            }
            left.flush(ready);
            entered.flush(ready);
        }
        return ready.poll();
    }

    /** Goes on until either side has used up its batch. */
    private void merge() {
        BytesVector leftIdentities = left.identities();
        BytesVector enteredIdentities = entered.identities();
        BytesVector leftStamps = left.stamps();
        BytesVector enteredStamps = entered.stamps();
        while (left.hasRow() && entered.hasRow()) {
            int order = KeyEncoder.compare(leftIdentities, left.row, enteredIdentities, entered.row);
            if (order < 0) {
                left.takeAsUnmatched();
            } else if (order > 0) {
                entered.takeAsUnmatched();
            } else if (KeyEncoder.compare(leftStamps, left.row, enteredStamps, entered.row) != 0) {
                left.takeAsUpdated();
                entered.takeAsUpdated();
            } else {
                left.row++;
                entered.row++;
            }
        }
    }

    @Override
    public void close() {
        try {
            left.close();
        } finally {
            entered.close();
        }
    }

    /** Which columns are read, and which of those are kept, make the stamp and make the identity. */
    private static final class Keying {
        private final List<Field> visible;
        private final List<Field> hidden = new ArrayList<>();
        private final List<Integer> kept;
        private final List<Integer> stamp = new ArrayList<>();
        private final List<Integer> identity = new ArrayList<>();

        Keying(RowMatching matching, List<Field> allColumns, List<Field> wanted) {
            List<Integer> values = IntStream.range(0, allColumns.size()).boxed().toList();
            if (matching instanceof RowMatching.ByIdentity lineage) {
                visible = lineage.comparesValues() ? allColumns : wanted;
                stamp.addAll(lineage.comparesValues() ? values : List.of());
                lineage.stamp().ifPresent(column -> stamp.add(addHidden(column)));
                lineage.identity().forEach(column -> identity.add(addHidden(column)));
            } else {
                visible = allColumns;
                identity.addAll(values);
            }
            kept = wanted.stream().map(visible::indexOf).toList();
        }

        private int addHidden(Field column) {
            hidden.add(column);
            return visible.size() + hidden.size() - 1;
        }

        BatchReader read(ChangedRows rows, WorkContext work) {
            return rows.read(visible, hidden, work, batch -> {
                List<Vector> columns = new ArrayList<>(batch.project(kept).columns());
                columns.add(KeyEncoder.EXACT.encode(batch.project(stamp)));
                columns.add(KeyEncoder.EXACT.encode(batch.project(identity)));
                return new Batch(columns, batch.size());
            });
        }
    }

    /** A cursor over one side's sorted rows, which notes what became of those in its present batch. */
    private static final class Side {
        private final BatchReader unsorted;
        private final ChangeType unmatchedType;
        private final ChangeType updatedType;
        private final WorkContext work;
        private final ExternalSorter sorter;
        private BatchReader sorted = BatchReader.of(List.of());
        private Batch batch = new Batch(List.of(), 0);
        private int row;
        private int[] unmatched = new int[0];
        private int unmatchedCount;
        private int[] updated = new int[0];
        private int updatedCount;

        Side(BatchReader unsorted, ChangeType unmatchedType, ChangeType updatedType, WorkContext work) {
            this.unsorted = unsorted;
            this.unmatchedType = unmatchedType;
            this.updatedType = updatedType;
            this.work = work;
            sorter = new ExternalSorter(work);
        }

        void sort() {
            for (Batch rows = unsorted.next(); rows != null; rows = unsorted.next()) {
                work.checkCancelled();
                sorter.add(rows);
            }
            sorted = sorter.finish();
        }

        /** Moves on to the next batch if this one is used up. False at the end. */
        boolean load() {
            while (!hasRow()) {
                Batch following = sorted.next();
                if (following == null) {
                    return false;
                }
                batch = following.flatten();
                row = 0;
                unmatched = new int[batch.size()];
                updated = new int[batch.size()];
            }
            return true;
        }

        boolean hasRow() {
            return row < batch.size();
        }

        BytesVector stamps() {
            return (BytesVector) batch.column(width());
        }

        BytesVector identities() {
            return (BytesVector) batch.column(width() + 1);
        }

        private int width() {
            return batch.columns().size() - STAMP_AND_IDENTITY;
        }

        void takeAsUnmatched() {
            unmatched[unmatchedCount++] = row++;
        }

        void takeRestAsUnmatched() {
            while (hasRow()) {
                takeAsUnmatched();
            }
        }

        void takeAsUpdated() {
            updated[updatedCount++] = row++;
        }

        void flush(Deque<Batch> output) {
            if (unmatchedCount > 0) {
                output.add(unmatchedType.label(wantedColumns().gather(unmatched, unmatchedCount)));
            }
            if (updatedCount > 0) {
                output.add(updatedType.label(wantedColumns().gather(updated, updatedCount)));
            }
            unmatchedCount = 0;
            updatedCount = 0;
        }

        private Batch wantedColumns() {
            return new Batch(batch.columns().subList(0, width()), batch.size());
        }

        void close() {
            try (sorter) {
                unsorted.close();
            }
        }
    }
}
