package io.lakehouse.execution.aggregate;

import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.SingleStage;
import io.lakehouse.execution.pipeline.Slices;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.execution.spill.PartitionWriter;
import io.lakehouse.storage.vector.Batch;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates in two phases. Each lane first groups its own rows. If the lanes' tables are small they are merged into
 * one; otherwise their groups are partitioned, and each partition is merged as a morsel of the output.
 */
final class HashAggregation extends SingleStage {
    private static final int MAX_SERIALLY_MERGED_GROUPS = 1 << 14;

    private final QueryContext context;
    private final Operator input;
    private final Grouping grouping;
    private final @Nullable Batch requiredKeys;
    private final List<SpillingTable> tables = new CopyOnWriteArrayList<>();
    private List<List<Page>> partitions = List.of();

    /** The required keys get groups even if no row has them. */
    HashAggregation(QueryContext context, Operator input, Grouping grouping, @Nullable Batch requiredKeys) {
        this.context = context;
        this.input = input;
        this.grouping = grouping;
        this.requiredKeys = requiredKeys;
    }

    @Override
    public void offerFilter(int column, KeyFilter filter) {
        if (column < grouping.keys().size()) {
            input.offerFilter(grouping.keys().get(column), filter);
        }
    }

    @Override
    protected Stage start() {
        context.drain(input, this::newTable);
        SpillingTable first = tables.isEmpty() ? newTable() : tables.get(0);
        if (requiredKeys != null) {
            first.table().addKeys(requiredKeys);
        }
        List<SpillingTable> others = List.copyOf(tables.subList(1, tables.size()));
        if (tables.stream().noneMatch(SpillingTable::hasFlushed)
                && others.stream().mapToLong(other -> other.table().size()).sum() <= MAX_SERIALLY_MERGED_GROUPS) {
            for (SpillingTable other : others) {
                first.absorb(other.table());
                other.close();
            }
            if (!first.hasFlushed()) {
                AggregationTable result = first.table();
                return Slices.stage(result.size(), result.batchRows(), result::read);
            }
        }
        List<PartitionWriter> writers = new CopyOnWriteArrayList<>();
        context.forEach(tables, table -> writers.add(table.flush()));
        partitions = PartitionWriter.finish(writers);
        Grouping merging = grouping.mergingStates();
        return Stage.of(
                partitions.size(), morsel -> new PartitionMerger(context, merging, partitions.get((int) morsel)));
    }

    private SpillingTable newTable() {
        SpillingTable table = new SpillingTable(context, grouping, 0);
        tables.add(table);
        return table;
    }

    @Override
    public void close() {
        input.close();
        tables.forEach(SpillingTable::close);
        tables.clear();
        partitions.forEach(pages -> pages.forEach(Page::free));
    }
}
