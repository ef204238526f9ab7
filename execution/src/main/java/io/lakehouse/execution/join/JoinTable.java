package io.lakehouse.execution.join;

import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Build rows in memory, with the indexes that find them. Any number of threads may probe it. */
final class JoinTable implements AutoCloseable {
    private static final int INDEX_BYTES_PER_ROW = 40;
    private static final int MIN_PARALLEL_PAGES = 16;

    private final Batch rows;
    private final Reservation reservation;
    private final KeyIndex index;
    private final List<UnknownMatches> unknownMatches = new ArrayList<>();
    /** Threads only ever set these, and they are read once all have finished. */
    private final boolean[] matched;

    private final boolean tracksMatches;
    private final boolean matchesWholeChains;
    private final long widestRow;

    /**
     * Where probe rows may find unknown matches.
     *
     * @param forNullProbes whether it serves the probe rows that have a null in a null-aware key, or the others
     */
    record UnknownMatches(KeyIndex index, boolean forNullProbes) {}

    private JoinTable(QueryContext context, JoinSpec spec, Batch rows, Reservation reservation) {
        this.rows = rows;
        this.reservation = reservation;
        index = new KeyIndex(context, rows, spec.keys(), null);
        if (!spec.nullAwareKeys().isEmpty()) {
            unknownMatches.add(new UnknownMatches(new KeyIndex(context, rows, spec.strictKeys(), null), true));
            long[] withNulls = KeyIndex.rowsWithNulls(rows.project(JoinSpec.buildColumns(spec.nullAwareKeys())));
            if (withNulls != null) {
                unknownMatches.add(
                        new UnknownMatches(new KeyIndex(context, rows, spec.strictKeys(), withNulls), false));
            }
        }
        tracksMatches = spec.kind().keepsUnmatchedRight() || spec.kind().testsRightRows();
        matched = new boolean[tracksMatches ? rows.size() : 0];
        matchesWholeChains = spec.kind().testsRightRows() && spec.residual().isAlwaysTrue() && index.chainsHaveOneKey();
        widestRow = FlatSizes.widestRow(rows);
    }

    /** The most memory that building a table needs: the pages, their copy, and the index. */
    static long bytesToBuild(List<Page> pages) {
        return 2 * Page.totalBytes(pages) + INDEX_BYTES_PER_ROW * Page.totalRows(pages);
    }

    /** Frees the pages. The table takes over the reservation. */
    static JoinTable build(QueryContext context, JoinSpec spec, List<Page> pages, Reservation reservation) {
        reservation.resize(pages.size() > 1 ? bytesToBuild(pages) : Page.totalBytes(pages));
        Batch rows = pages.isEmpty() ? Batches.empty(spec.buildTypes()) : concatenate(context, pages);
        JoinTable table = new JoinTable(context, spec, rows, reservation);
        long indexBytes = table.index.retainedBytes()
                + table.unknownMatches.stream()
                        .mapToLong(unknown -> unknown.index().retainedBytes())
                        .sum();
        reservation.resize(rows.retainedBytes() + indexBytes + table.matched.length);
        return table;
    }

    private static Batch concatenate(QueryContext context, List<Page> pages) {
        List<Batch> batches = new ArrayList<>();
        for (Page page : pages) {
            context.checkCancelled();
            batches.add(page.take());
        }
        if (batches.size() < MIN_PARALLEL_PAGES) {
            return Batches.concatenate(batches);
        }
        Vector[] columns = new Vector[batches.get(0).columns().size()];
        context.forEach(
                Batches.positions(0, columns.length),
                column -> columns[column] = Batches.concatenateVectors(
                        batches.stream().map(batch -> batch.column(column)).toList()));
        return new Batch(List.of(columns), (int) Page.totalRows(pages));
    }

    Batch rows() {
        return rows;
    }

    /** The index on all the keys. */
    KeyIndex index() {
        return index;
    }

    List<UnknownMatches> unknownMatches() {
        return unknownMatches;
    }

    long widestRow() {
        return widestRow;
    }

    /** One column of some rows. Strings of a small table stay a dictionary, which is cheap to filter and group by. */
    Vector gather(int column, int[] rowNumbers, int count) {
        Vector values = rows.column(column);
        if (values instanceof BytesVector && rows.size() < count) {
            return DictionaryVector.of(count, Arrays.copyOf(rowNumbers, count), values, null);
        }
        return values.gather(rowNumbers, count);
    }

    boolean tracksMatches() {
        return tracksMatches;
    }

    /** Whether a probe row that matches the first row of a chain matches all of it, and only the marks matter. */
    boolean matchesWholeChains() {
        return matchesWholeChains;
    }

    void markMatched(int[] rowNumbers, int count) {
        for (int i = 0; i < count; i++) {
            matched[rowNumbers[i]] = true;
        }
    }

    boolean isMatched(int row) {
        return matched[row];
    }

    @Override
    public void close() {
        reservation.close();
    }
}
