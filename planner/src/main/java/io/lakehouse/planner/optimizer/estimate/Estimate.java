package io.lakehouse.planner.optimizer.estimate;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Cast;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Traits;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is believed about a relation.
 *
 * @param tableRows the rows that its largest table has before any filter
 * @param spreads by column, looked up only when asked for; null where nothing is known
 */
record Estimate(double rows, double tableRows, Function<Column, @Nullable Spread> spreads) {
    static final Estimate UNKNOWN = ofRows(1000);

    Estimate {
        rows = Math.max(rows, 1);
    }

    static Estimate ofRows(double rows) {
        return new Estimate(rows, rows, column -> null);
    }

    Estimate withRows(double newRows) {
        return new Estimate(newRows, tableRows, spreads);
    }

    /** With these columns' spreads replaced or added. */
    Estimate with(Map<Column, Spread> replaced) {
        return replaced.isEmpty()
                ? this
                : new Estimate(
                        rows,
                        tableRows,
                        column -> replaced.containsKey(column) ? replaced.get(column) : spreads.apply(column));
    }

    /** The columns of two relations side by side. */
    static Estimate beside(Estimate left, Estimate right, double rows) {
        return new Estimate(rows, Math.max(left.tableRows, right.tableRows), column -> {
            Spread spread = left.spreads.apply(column);
            return spread == null ? right.spreads.apply(column) : spread;
        });
    }

    /** A function of one column is taken to have as many values as that column. */
    Spread spread(Expression expression) {
        if (expression instanceof Column column) {
            return Objects.requireNonNullElse(spreads.apply(column), Spread.unknown(tableRows));
        }
        List<Expression> varying = Lists.filter(expression.children(), child -> !Traits.isConstant(child));
        if (varying.size() != 1) {
            return Spread.unknown(varying.isEmpty() ? 1 : tableRows);
        }
        Spread source = spread(varying.get(0));
        return expression instanceof Cast && expression.type().kind().isNumeric()
                ? source
                : new Spread(source.span(), source.tableRows(), Double.NaN, Double.NaN, source.nullShare());
    }
}
