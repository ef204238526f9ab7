package io.lakehouse.storage.iceberg.partition;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Judges a filter on rows by their partition values, for one spec.
 *
 * <p>Transforms that keep order turn partition values back into a range of column values, so the evaluator of
 * statistics answers both "might any row match" and "must every row match". Only buckets need the filter projected.
 */
public final class PartitionPruner {
    private final BoundSpec spec;
    private final Filter filter;
    private final Filter projected;
    private final int[] relevantFields;

    public PartitionPruner(BoundSpec spec, Filter filter) {
        this.spec = spec;
        this.filter = filter;
        Set<Integer> filtered = filter.fieldIds();
        relevantFields = IntStream.range(0, spec.size())
                .filter(index -> filtered.contains(spec.field(index).sourceId()))
                .filter(index -> spec.type(index).kind() != TypeKind.NULL)
                .toArray();
        projected = filter.rewrite(this::project);
    }

    private Filter project(Filter.Predicate predicate) {
        List<Filter> projections = new ArrayList<>();
        for (int index : relevantFields) {
            SpecField field = spec.field(index);
            if (field.sourceId() == predicate.field().id()) {
                projections.add(
                        field.transform().project(predicate, spec.results().get(index)));
            }
        }
        return Filter.and(projections);
    }

    /** What is left of the filter within one partition: FALSE if no row can pass, TRUE if all do. */
    public Filter residual(Partition partition) {
        return residual(index -> ColumnStatistics.ofConstant(partition.values().get(index), 1));
    }

    /** What is left of the filter, given the statistics of each partition field by its position. */
    public Filter residual(IntFunction<ColumnStatistics> results) {
        if (!StatisticsEvaluator.mightMatch(
                projected, result -> results.apply(spec.results().indexOf(result)))) {
            return Filter.FALSE;
        }
        Filter residual = filter;
        for (int index : relevantFields) {
            SpecField field = spec.field(index);
            residual = StatisticsEvaluator.residual(
                    residual,
                    column -> column.id() == field.sourceId()
                            ? field.transform().sourceStatistics(column.type(), results.apply(index))
                            : ColumnStatistics.UNKNOWN);
        }
        return residual;
    }
}
