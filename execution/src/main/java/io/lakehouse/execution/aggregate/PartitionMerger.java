package io.lakehouse.execution.aggregate;

import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.Slices;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.execution.spill.PartitionWriter;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges one partition of saved states and gives its groups, splitting it further if they do not fit in memory. */
final class PartitionMerger implements BatchReader {
    private final QueryContext context;
    private final Grouping grouping;
    private final Deque<Part> parts = new ArrayDeque<>();
    private @Nullable SpillingTable table;
    private @Nullable Slices output;

    /** Pages still to be merged, and how many times they were partitioned. */
    private record Part(Deque<Page> pages, int level) {}

    PartitionMerger(QueryContext context, Grouping grouping, List<Page> pages) {
        this.context = context;
        this.grouping = grouping;
        push(pages, 1);
    }

    private void push(List<Page> pages, int level) {
        if (!pages.isEmpty()) {
            parts.push(new Part(new ArrayDeque<>(pages), level));
        }
    }

    @Override
    public @Nullable Batch next() {
        if (output != null) {
            Batch batch = output.next();
            if (batch != null) {
                return batch;
            }
            dropTable();
        }
        Part part = parts.peek();
        if (part == null) {
            return null;
        }
        if (table == null) {
            table = new SpillingTable(context, grouping, part.level());
        }
        table.add(part.pages().remove().take(), 0);
        if (part.pages().isEmpty()) {
            parts.pop();
            if (table.hasFlushed()) {
                PartitionWriter.finish(List.of(table.flush())).forEach(pages -> push(pages, part.level() + 1));
                dropTable();
            } else {
                AggregationTable result = table.table();
                output = new Slices(result.size(), result.batchRows(), result::read);
            }
        }
        return Stage.NO_ROWS;
    }

    private void dropTable() {
        if (table != null) {
            table.close();
        }
        table = null;
        output = null;
    }

    @Override
    public void close() {
        dropTable();
        parts.forEach(part -> part.pages().forEach(Page::free));
    }
}
