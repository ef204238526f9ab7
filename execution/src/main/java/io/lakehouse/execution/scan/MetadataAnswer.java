package io.lakehouse.execution.scan;

import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.scan.MetadataAggregates;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers an ungrouped COUNT, MIN or MAX of a table from its metadata, where that is exact. */
public final class MetadataAnswer {
    private static final Set<String> FUNCTIONS = Set.of("count", "min", "max");

    private MetadataAnswer() {}

    /** Whether the plan has the right shape. The table's metadata may still not be enough. */
    public static boolean applies(PlanNode.Aggregate node) {
        return node.input() instanceof PlanNode.Scan
                && node.keys().isEmpty()
                && node.groupingSets().size() == 1
                && node.calls().stream()
                        .allMatch(call ->
                                FUNCTIONS.contains(call.function().name()) && !call.distinct() && !call.hasFilter());
    }

    /** The only row of an aggregate that {@link #applies}, unless the table has to be read for it. */
    public static Optional<Batch> find(
            PlanNode.Aggregate node, List<Snapshot> snapshots, EvaluationContext evaluation) {
        PlanNode.Scan scan = (PlanNode.Scan) node.input();
        Snapshot snapshot = snapshots.get(scan.slot());
        FilterTranslator.Translation predicate =
                FilterTranslator.translate(scan.predicate(), scan.fields(), evaluation);
        if (!predicate.isComplete()) {
            return Optional.empty();
        }
        List<@Nullable Object> row = new ArrayList<>();
        for (AggregateCall call : node.calls()) {
            if (call.arguments().isEmpty()) {
                OptionalLong count = MetadataAggregates.count(snapshot, predicate.filter());
                if (count.isEmpty()) {
                    return Optional.empty();
                }
                row.add(count.getAsLong());
            } else {
                Field field =
                        scan.fields().get(scan.outputs().get(call.arguments().get(0)));
                Optional<ColumnStatistics> statistics = hasStatistics(snapshot, field)
                        ? MetadataAggregates.bounds(snapshot, predicate.filter(), field)
                        : Optional.empty();
                if (statistics.isEmpty()) {
                    return Optional.empty();
                }
                row.add(valueOf(call.function().name(), statistics.get()));
            }
        }
        return Optional.of(Batch.ofRows(node.types(), List.of(row)));
    }

    private static boolean hasStatistics(Snapshot snapshot, Field field) {
        TypeKind kind = field.type().kind();
        return !kind.isNested()
                && kind != TypeKind.VARIANT
                && snapshot.schema().findById(field.id()).isPresent();
    }

    private static @Nullable Object valueOf(String function, ColumnStatistics statistics) {
        return switch (function) {
            case "min" -> statistics.lower();
            case "max" -> statistics.upper();
            default -> statistics.valueCount() - statistics.nullCount();
        };
    }
}
