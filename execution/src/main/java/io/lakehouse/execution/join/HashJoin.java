package io.lakehouse.execution.join;

import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.memory.Reservation;
import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.PageScan;
import io.lakehouse.execution.pipeline.QueryContext;
import io.lakehouse.execution.pipeline.Sequence;
import io.lakehouse.execution.pipeline.Sink;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.plan.JoinKey;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.spill.Page;
import io.lakehouse.execution.spill.PartitionWriter;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the build side into pages, and then chooses how to join.
 *
 * <ul>
 *   <li>If its table fits, the probe side streams past it.
 *   <li>If not, both sides are partitioned by their keys, and each pair of partitions is joined in the same way.
 *   <li>If that cannot help, because there are no keys or too few distinct ones, the build side is cut into chunks, and
 *       the probe side is read once for each.
 * </ul>
 */
public final class HashJoin implements Operator {
    /** A table takes at most this share of the free memory, since the operators around it need theirs too. */
    private static final double FREE_MEMORY_SHARE = 0.7;
    /** Keeps every column within one array. */
    private static final long MAX_TABLE_BYTES = 3L << 30;
    /** A partition that keeps more of its parent's rows than this is not worth splitting again. */
    private static final double SKEWED_SHARE = 0.8;

    private final QueryContext context;
    private final JoinSpec spec;
    private final Operator probe;
    private final Operator build;
    private final int level;
    private final Reservation reservation;
    private final List<Page> pages = new ArrayList<>();
    private @Nullable Operator strategy;

    public HashJoin(
            QueryContext context, PlanNode.Join node, EvaluationContext evaluation, Operator left, Operator right) {
        this(context, JoinSpec.of(node, evaluation), left, right, 0);
    }

    private HashJoin(QueryContext context, JoinSpec spec, Operator probe, Operator build, int level) {
        this.context = context;
        this.spec = spec;
        this.probe = probe;
        this.build = build;
        this.level = level;
        this.reservation = context.memory().newReservation("a join");
    }

    /**
     * Whichever side loses rows to the filter, the output only loses rows that the filter rejects, or gains rows with a
     * null in its column, which it rejects too.
     */
    @Override
    public void offerFilter(int column, KeyFilter filter) {
        int source = spec.outputs().get(column);
        int probeWidth = spec.probeWidth();
        if (source < probeWidth) {
            probe.offerFilter(source, filter);
            spec.strictKeys().stream()
                    .filter(key -> key.left() == source)
                    .forEach(key -> build.offerFilter(key.right(), filter));
        } else if (source < probeWidth + spec.buildTypes().size() && spec.kind() != JoinKind.SINGLE) {
            build.offerFilter(source - probeWidth, filter);
        }
    }

    @Override
    public @Nullable Stage nextStage() {
        if (strategy == null) {
            strategy = chooseStrategy();
        }
        return strategy.nextStage();
    }

    private Operator chooseStrategy() {
        List<Page> buildPages = keep(context.materialize(build));
        if (buildPages.isEmpty() && !spec.kind().keepsUnmatchedLeft()) {
            return new Sequence(List.of());
        }
        long bytes = JoinTable.bytesToBuild(buildPages);
        boolean mustSpill = level == 0 && context.pages().forcesSpilling();
        if (buildPages.isEmpty()
                || (!mustSpill
                        && (buildPages.size() == 1 || (bytes <= tableBudget() && reservation.tryResize(bytes))))) {
            JoinTable table = JoinTable.build(context, spec, buildPages, reservation);
            if (level == 0) {
                offerKeys(table);
            }
            return JoinPass.streaming(spec, table, probe);
        }
        if (spec.strictKeys().isEmpty() || level == PartitionWriter.LEVELS) {
            return ChunkedJoin.create(
                    context, spec, keep(context.materialize(probe)), buildPages, tableBudget(), reservation);
        }
        return partitioned(buildPages);
    }

    private long tableBudget() {
        return Math.min(MAX_TABLE_BYTES, (long) (context.memory().availableBytes() * FREE_MEMORY_SHARE));
    }

    private void offerKeys(JoinTable table) {
        if (spec.kind().keepsUnmatchedLeft()) {
            return;
        }
        for (JoinKey key : spec.keys()) {
            Vector values = table.rows().column(key.right());
            if (key.nulls() != JoinKey.Nulls.MATCH || values.nullCount() == 0) {
                probe.offerFilter(
                        key.left(), new BuildKeyFilter(values, table.index().bitmap()));
            }
        }
    }

    private Operator partitioned(List<Page> buildPages) {
        long buildRows = Page.totalRows(buildPages);
        List<List<Page>> buildParts =
                partition(PageScan.consuming(buildPages), JoinSpec.buildColumns(spec.strictKeys()));
        List<List<Page>> probeParts = partition(probe, JoinSpec.probeColumns(spec.strictKeys()));
        List<Supplier<Operator>> joins = new ArrayList<>();
        for (int i = 0; i < buildParts.size(); i++) {
            List<Page> buildPart = buildParts.get(i);
            List<Page> probePart = probeParts.get(i);
            int nextLevel = Page.totalRows(buildPart) > buildRows * SKEWED_SHARE ? PartitionWriter.LEVELS : level + 1;
            if (!probePart.isEmpty() || spec.kind().keepsUnmatchedRight()) {
                joins.add(() -> new HashJoin(
                        context, spec, PageScan.consuming(probePart), PageScan.consuming(buildPart), nextLevel));
            }
        }
        return new Sequence(joins);
    }

    private List<List<Page>> partition(Operator input, List<Integer> keyColumns) {
        List<PartitionWriter> writers = new CopyOnWriteArrayList<>();
        context.drain(input, () -> {
            PartitionWriter writer = new PartitionWriter(context.pages(), keyColumns, level);
            writers.add(writer);
            return (Sink) (batch, morsel) -> writer.add(batch);
        });
        List<List<Page>> partitions = PartitionWriter.finish(writers);
        partitions.forEach(pages::addAll);
        return partitions;
    }

    /** Notes pages to be freed on closing. */
    private List<Page> keep(List<Page> more) {
        pages.addAll(more);
        return more;
    }

    @Override
    public void close() {
        if (strategy != null) {
            strategy.close();
        }
        strategy = new Sequence(List.of());
        probe.close();
        build.close();
        pages.forEach(Page::free);
        pages.clear();
        reservation.close();
    }
}
