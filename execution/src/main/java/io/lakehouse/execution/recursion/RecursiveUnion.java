package io.lakehouse.execution.recursion;

import io.lakehouse.execution.group.GroupTable;
import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.PageScan;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.execution.spill.PageWriter;
import io.lakehouse.storage.vector.Batch;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each round of a recursion as a stage, so that a LIMIT can end one that would never end by itself. */
public final class RecursiveUnion implements Operator {
    private final QueryContext context;
    private final Operator seed;
    private final Function<List<Page>, Operator> step;
    /** Every row so far, if repeats are dropped. */
    private final @Nullable GroupTable seen;

    private final Reservation reservation;
    private @Nullable List<Page> round;

    /** The step makes the operator for the next round from the pages of the last. */
    public RecursiveUnion(
            QueryContext context, PlanNode.RecursiveUnion node, Operator seed, Function<List<Page>, Operator> step) {
        this.context = context;
        this.seed = seed;
        this.step = step;
        this.seen = node.distinct() ? new GroupTable(node.types()) : null;
        this.reservation = context.memory().newReservation("the distinct rows of a recursive query");
    }

    @Override
    public @Nullable Stage nextStage() {
        List<Page> previous = round;
        if (previous != null && previous.isEmpty()) {
            return null;
        }
        context.checkCancelled();
        List<Page> rows = context.materialize(previous == null ? seed : step.apply(previous));
        if (previous != null) {
            previous.forEach(Page::free);
        }
        round = seen == null ? rows : dropSeen(rows, seen);
        return PageScan.sharing(round).nextStage();
    }

    private List<Page> dropSeen(List<Page> pages, GroupTable table) {
        PageWriter fresh = new PageWriter(context.pages());
        for (Page page : pages) {
            context.checkCancelled();
            Batch batch = page.take();
            int nextGroup = table.size();
            int[] groups = table.assign(batch);
            int[] rows = new int[batch.size()];
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                if (groups[row] == nextGroup) {
                    rows[count++] = row;
                    nextGroup++;
                }
            }
            fresh.add(Batches.select(batch, rows, count));
            reservation.resize(2 * table.retainedBytes());
        }
        return fresh.finish();
    }

    @Override
    public void close() {
        seed.close();
        if (round != null) {
            round.forEach(Page::free);
        }
        reservation.close();
    }
}
