package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate function of an {@link Aggregate}.
 *
 * @param filter if present, only the rows where it is true count
 */
public record Measure(
        Column result,
        BoundFunction function,
        List<Column> arguments,
        boolean distinct,
        @Nullable Column filter,
        List<Ordering> order) {
    public static Measure of(Column result, BoundFunction function, List<Column> arguments) {
        return new Measure(result, function, arguments, false, null, List.of());
    }

    public Measure withResult(Column newResult) {
        return new Measure(newResult, function, arguments, distinct, filter, order);
    }

    public Measure withFilter(Column newFilter) {
        return new Measure(result, function, arguments, distinct, newFilter, order);
    }

    public List<Column> reads() {
        List<Column> columns = Lists.concat(arguments, Lists.map(order, Ordering::column));
        if (filter != null) {
            columns.add(filter);
        }
        return columns;
    }
}
