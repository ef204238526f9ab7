package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.file.RowGroup;
import io.lakehouse.storage.file.RowGroupReader;
import io.lakehouse.storage.file.RowRanges;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.key.WantedKeys;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.List;

/** Finds the rows of a base file that have certain keys, and reads no more of it than its footer leaves in doubt. */
final class BaseRows {
    private final MergeColumns columns;
    private final WantedKeys wanted;
    private final Match match;
    private final int[] rows = new int[Batch.TARGET_SIZE];
    private final int[] keyNumbers = new int[Batch.TARGET_SIZE];

    /** Is told of each row that has a wanted key. */
    interface Match {
        /** The row's ordering value is {@code orderings} at {@code index}. */
        void found(int key, long position, BytesVector orderings, int index);
    }

    BaseRows(MergeColumns columns, WantedKeys wanted, Match match) {
        this.columns = columns;
        this.wanted = wanted;
        this.match = match;
    }

    void search(ObjectStore store, GroupFile base, WorkContext context) {
        try (DataFileReader file = base.openBase(store, columns.storedNames())) {
            Filter filter = columns.hasStoredKeys() ? wanted.narrowTo(file) : Filter.TRUE;
            if (filter.equals(Filter.FALSE)) {
                return;
            }
            for (RowGroup rowGroup : file.rowGroups()) {
                context.checkCancelled();
                RowRanges ranges = file.prune(rowGroup, Schema.of(MetaColumns.RECORD_KEY), filter);
                if (!ranges.isEmpty()) {
                    search(file, rowGroup, ranges);
                }
            }
        } catch (LakehouseException e) {
            throw e.code() == ErrorCode.CORRUPT_DATA ? Damage.locate(e, base.location()) : e;
        }
    }

    private void search(DataFileReader file, RowGroup rowGroup, RowRanges ranges) {
        try (RowGroupReader reader = file.read(rowGroup, columns.fields(), ranges)) {
            int row = 0;
            for (int run = 0; run < ranges.size(); run++) {
                skip(reader, 0, ranges.start(run) - row);
                row = ranges.start(run);
                while (row < ranges.end(run)) {
                    int size = Math.min(Batch.TARGET_SIZE, ranges.end(run) - row);
                    searchBatch(reader, rowGroup.firstRow() + row, size);
                    row += size;
                }
            }
        }
    }

    private void searchBatch(RowGroupReader reader, long firstPosition, int size) {
        Vector keyColumn = reader.column(0).read(size);
        BytesVector keys = columns.keys(Batch.of(keyColumn));
        int count = 0;
        for (int row = 0; row < size; row++) {
            int key = wanted.find(keys, row);
            if (key >= 0) {
                rows[count] = row;
                keyNumbers[count++] = key;
            }
        }
        if (count == 0) {
            skip(reader, 1, size);
            return;
        }
        List<Vector> values = new ArrayList<>(List.of(keyColumn.gather(rows, count)));
        for (int column = 1; column < columns.fields().size(); column++) {
            values.add(reader.column(column).readSelected(size, rows, count));
        }
        BytesVector orderings = columns.orderings(new Batch(values, count));
        for (int i = 0; i < count; i++) {
            match.found(keyNumbers[i], firstPosition + rows[i], orderings, i);
        }
    }

    private void skip(RowGroupReader reader, int firstColumn, int rowCount) {
        for (int column = firstColumn; column < columns.fields().size(); column++) {
            reader.column(column).skip(rowCount);
        }
    }
}
