package io.lakehouse.execution.sort;

import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.SingleStage;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.execution.spill.PageWriter;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A stable sort, which may be asked for only its first rows.
 *
 * <p>Lanes sort runs in parallel and keep them in pages. One thread then merges the runs as the output is read.
 */
public final class Sort extends SingleStage {
    /** Merging holds a page of each run, and pages are a small, fixed share of the memory limit. */
    private static final int MAX_MERGED_RUNS = 48;

    private final QueryContext context;
    private final Operator input;
    private final List<SortKey> keys;
    private final long limit;
    private final Reservation reservation;
    private final List<RunWriter> writers = new CopyOnWriteArrayList<>();
    private final Deque<List<Page>> runs = new ArrayDeque<>();

    /** Sorts all the rows. */
    public Sort(QueryContext context, Operator input, List<SortKey> keys) {
        this(context, input, keys, Long.MAX_VALUE);
    }

    /** Gives at least the first {@code limit} rows. What follows them may have gaps. */
    public Sort(QueryContext context, Operator input, List<SortKey> keys, long limit) {
        this.context = context;
        this.input = input;
        this.keys = keys;
        this.limit = limit;
        this.reservation = context.memory().newReservation("merging sorted rows");
    }

    @Override
    public void offerFilter(int column, KeyFilter filter) {
        if (limit == Long.MAX_VALUE) {
            input.offerFilter(column, filter);
        }
    }

    @Override
    protected Stage start() {
        if (limit < Long.MAX_VALUE && !keys.isEmpty()) {
            input.offerBound(
                    keys.get(0).column(),
                    column -> Filter.and(
                            writers.stream().map(writer -> writer.bound(column)).toList()));
        }
        context.drain(input, this::newWriter);
        context.forEach(writers, RunWriter::flush);
        writers.forEach(writer -> runs.addAll(writer.runs()));
        while (!reserveMerge(runs.size())) {
            mergeSomeRuns();
        }
        return Stage.sequential(new RunMerger(runs))
                .map(() -> batch -> Batches.columns(batch, 0, batch.columns().size() - 1));
    }

    private RunWriter newWriter() {
        RunWriter writer = new RunWriter(context, keys, limit);
        writers.add(writer);
        return writer;
    }

    /** Reserves a page for each of the first runs. Two runs are merged whatever the budget says. */
    private boolean reserveMerge(int runCount) {
        long bytes = runs.stream()
                .limit(runCount)
                .mapToLong(run -> run.get(0).bytes())
                .sum();
        return reservation.tryResize(bytes) || runCount <= 2;
    }

    private void mergeSomeRuns() {
        int count = Math.min(MAX_MERGED_RUNS, runs.size());
        while (!reserveMerge(count)) {
            count = Math.max(2, count / 2);
        }
        List<List<Page>> merged = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            merged.add(runs.remove());
        }
        RunMerger merger = new RunMerger(merged);
        PageWriter writer = new PageWriter(context.pages());
        for (Batch batch = merger.next(); batch != null; batch = merger.next()) {
            context.checkCancelled();
            writer.add(batch);
        }
        runs.add(writer.finish());
    }

    @Override
    public void close() {
        input.close();
        writers.forEach(RunWriter::close);
        runs.forEach(run -> run.forEach(Page::free));
        reservation.close();
    }
}
