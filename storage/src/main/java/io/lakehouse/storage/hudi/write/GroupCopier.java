package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.key.KeySummary;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.Split;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.sort.ExternalSorter;
import io.lakehouse.storage.sort.RowOrder;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import io.lakehouse.storage.write.ClusteringOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Copies the rows of some slices of one partition, keys and all, to new file groups. Not thread-safe. */
final class GroupCopier {
    /** Hudi's own limit. */
    private static final long MAX_FILE_BYTES = 120L << 20;

    private final PendingCommit commit;
    private final HudiSnapshot source;
    private final List<FileSlice> slices;
    private final WorkContext context;
    private final long estimatedRowCount;
    private final List<WrittenGroup> written = new ArrayList<>();

    /** The source has at least one slice. */
    GroupCopier(PendingCommit commit, HudiSnapshot source, WorkContext context) {
        this.commit = commit;
        this.source = source;
        this.slices = source.slices().get();
        this.context = context;
        this.estimatedRowCount = slices.stream()
                .mapToLong(slice -> GroupWriter.estimatedRowCount(source.store(), slice))
                .sum();
    }

    /** The rows stay as they are, commit times included. */
    List<WrittenGroup> copy(ClusteringOrder clustering) {
        RowOrder order = clustering
                .forRows(source.planFiles(Filter.TRUE, new ScanMetrics()), estimatedRowCount)
                .orElse(RowOrder.NONE);
        try (ExternalSorter sorter = new ExternalSorter(context);
                BatchReader rows = read()) {
            writeAll(order.isSorted() ? sort(rows, order, sorter) : rows, UnaryOperator.identity());
        }
        return written;
    }

    /** The rows count as written by this instant. */
    List<WrittenGroup> copyAsNew() {
        String time = commit.instant().time();
        try (BatchReader rows = read()) {
            writeAll(rows, batch -> BaseFileWriter.with(batch, MetaColumns.ALL.indexOf(MetaColumns.COMMIT_TIME), time));
        }
        return written;
    }

    private BatchReader read() {
        List<Field> columns = BaseFileWriter.columnsOf(source.shape());
        return Scan.read(slices.stream()
                .<Split>map(slice -> hint -> source.read(slice, columns, Filter.TRUE, context))
                .toList());
    }

    /** The batches have their sort key as a last column. */
    private BatchReader sort(BatchReader rows, RowOrder order, ExternalSorter sorter) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            context.checkCancelled();
            List<Vector> columns = new ArrayList<>(batch.columns());
            Batch own = new Batch(columns.subList(MetaColumns.ALL.size(), columns.size()), batch.size());
            columns.add(KeyEncoder.SQL.encode(new Batch(order.values().apply(own), batch.size()), order.directions()));
            sorter.add(new Batch(columns, batch.size()));
        }
        return sorter.finish();
    }

    private void writeAll(BatchReader rows, UnaryOperator<Batch> editor) {
        int width = BaseFileWriter.columnsOf(source.shape()).size();
        long rowsPerFile = estimatedRowCount / (1 + estimatedRowCount / (BaseFileWriter.MAX_ROWS + 1)) + 1;
        long rowsLeft = estimatedRowCount;
        for (Batch batch = rows.next(); batch != null; ) {
            PendingFile file =
                    commit.newBaseFile(commit.newGroup(slices.get(0).group().partition()));
            OutputFile output = file.instant().create(file.group(), file.name());
            KeySummary keys = KeySummary.sizedFor(rowsPerFile);
            try (BaseFileWriter base = new BaseFileWriter(output, source.shape(), keys, context)) {
                // The estimate leaves out what logs add, so the last file takes any number of rows.
                long limit = rowsLeft > rowsPerFile ? rowsPerFile : Long.MAX_VALUE;
                for (;
                        batch != null && base.rowCount() < limit && base.estimatedLength() < MAX_FILE_BYTES;
                        batch = rows.next()) {
                    context.checkCancelled();
                    base.write(editor.apply(new Batch(batch.columns().subList(0, width), batch.size())));
                }
                base.finish();
                rowsLeft -= base.rowCount();
                record(file, PendingFile.find(source.store(), output), base.rowCount());
            }
        }
    }

    private void record(PendingFile file, GroupFile base, long rowCount) {
        WriteStat stat = new WriteStat(
                file.group(), file.name(), Optional.empty(), base.stored().length(), rowCount, 0, 0, 0);
        written.add(new WrittenGroup(new FileSlice(file.group(), Optional.of(base), List.of()), List.of(stat)));
    }
}
