package io.lakehouse.execution.relational;

import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.PageScan;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.Sequence;
import io.lakehouse.execution.spill.Page;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of a subplan that several operators read. It runs when the first of them starts. */
public final class SharedRows implements AutoCloseable {
    private final QueryContext context;
    private final Supplier<Operator> subplan;
    private @Nullable List<Page> pages;

    public SharedRows(QueryContext context, Supplier<Operator> subplan) {
        this.context = context;
        this.subplan = subplan;
    }

    public Operator newReader() {
        return Sequence.deferred(() -> PageScan.sharing(pages()));
    }

    private List<Page> pages() {
        if (pages == null) {
            pages = context.materialize(subplan.get());
        }
        return pages;
    }

    @Override
    public void close() {
        if (pages != null) {
            pages.forEach(Page::free);
        }
    }
}
