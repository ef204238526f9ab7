package io.lakehouse.planner.analysis;

import io.lakehouse.execution.pipeline.DeepStack;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/**
 * A query as relational algebra.
 *
 * @param parameterTypes see {@link Analyzer#parameterTypes}
 * @param tables by the slot of their {@link io.lakehouse.planner.algebra.ScanNode}: one for each mention, in the order
 *     in which the resolver was asked
 * @param deep whether planning and running it take a deep stack
 */
public record AnalyzedQuery(
        RelNode root,
        List<ResultColumn> columns,
        List<DataType> parameterTypes,
        List<Relation.Table> tables,
        boolean deep) {
    /** By the slot of their scans. */
    public List<Snapshot> snapshots() {
        return tables.stream().map(Relation.Table::snapshot).toList();
    }

    /** Does work on the query with enough stack. A short one may be deep, through a view or a table's constraints. */
    public <T> T withRoom(Supplier<T> work) {
        return deep ? DeepStack.call(work) : work.get();
    }
}
