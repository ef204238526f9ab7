package io.lakehouse.execution.aggregate;

import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.Sink;
import io.lakehouse.execution.pipeline.Slices;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.spill.PartitionWriter;
import io.lakehouse.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/**
 * An {@link AggregationTable} within the memory budget. When it may not grow, it is flushed: its groups' saved states
 * go to partitions by the hash of their keys, to be merged later, and it starts empty again.
 */
final class SpillingTable implements Sink, AutoCloseable {
    /** Growing a larger table would hold up a cancellation. */
    private static final int MAX_GROUPS = 1 << 21;
    /** About what fits the processor's cache. */
    private static final int CACHED_GROUPS = 1 << 15;
    /** Old groups count as useless when fewer than one row in this many belongs to them. */
    private static final int RARE_REUSE = 512;

    private static final int LARGE_GROUP_BYTES = 512;

    private static final int EARLY_FLUSHES_PER_DOUBLING = 32;

    private final QueryContext context;
    private final Grouping grouping;
    private final int level;
    private final Reservation reservation;
    private AggregationTable table;
    private @Nullable PartitionWriter partitions;
    private int earlyFlushes;

    /** The level says how many times the input has been partitioned already. */
    SpillingTable(QueryContext context, Grouping grouping, int level) {
        this.context = context;
        this.grouping = grouping;
        this.level = level;
        this.reservation = context.memory().newReservation("the values of one group in an aggregate");
        this.table = new AggregationTable(grouping);
    }

    AggregationTable table() {
        return table;
    }

    boolean hasFlushed() {
        return partitions != null;
    }

    @Override
    public void add(Batch batch, long morsel) {
        int oldGroups = table.size();
        int[] groups = table.add(batch);
        if (level == 0 && context.pages().forcesSpilling()) {
            flush();
        } else if (level == 0 && oldGroups >= earlyFlushGroups() && rarelyReused(groups, oldGroups)) {
            earlyFlushes++;
            flush();
        } else {
            stayWithinBudget();
        }
    }

    /** Rises with time, in case the keys come round again. */
    private long earlyFlushGroups() {
        return (long) CACHED_GROUPS << Math.min(Integer.SIZE, earlyFlushes / EARLY_FLUSHES_PER_DOUBLING);
    }

    /** Keys that are clustered, or nearly all distinct, gain nothing from a table that has outgrown the cache. */
    private static boolean rarelyReused(int[] groups, int oldGroups) {
        int reused = 0;
        for (int group : groups) {
            reused += group < oldGroups - 1 ? 1 : 0;
        }
        return reused < groups.length / RARE_REUSE;
    }

    /** Adds the groups of another table of the same pass. */
    void absorb(AggregationTable other) {
        Slices saved = new Slices(other.size(), other.batchRows(), other::save);
        for (Batch batch = saved.next(); batch != null; batch = saved.next()) {
            table.merge(batch);
            stayWithinBudget();
        }
    }

    private void stayWithinBudget() {
        // The next batch may double the arrays. Large values lie in one array, whose old copy counts too.
        long retained = table.retainedBytes();
        long bytes = (table.size() > 1 && retained / table.size() > LARGE_GROUP_BYTES ? 3 : 2) * retained;
        if (table.size() == 1 || level == PartitionWriter.LEVELS) {
            reservation.resize(bytes);
        } else if (table.size() > MAX_GROUPS || !reservation.tryResize(bytes)) {
            flush();
        }
    }

    /** Moves every group to the partitions, and returns those. */
    PartitionWriter flush() {
        if (partitions == null) {
            partitions = new PartitionWriter(
                    context.pages(), Batches.positions(0, grouping.keys().size()), level);
        }
        Slices saved = new Slices(table.size(), table.batchRows(), table::save);
        for (Batch batch = saved.next(); batch != null; batch = saved.next()) {
            context.checkCancelled();
            partitions.add(batch);
        }
        close();
        return partitions;
    }

    /** Drops the groups that are in memory. */
    @Override
    public void close() {
        table = new AggregationTable(grouping);
        reservation.close();
    }
}
