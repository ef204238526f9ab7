package io.lakehouse.planner.statement.inspection;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.planner.statement.Reports;
import io.lakehouse.storage.type.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a SHOW or DESCRIBE, which are known without its rows, and the way to get those. */
record Report(List<ResultColumn> columns, Supplier<Stream<List<@Nullable String>>> rows) {
    static Report of(Supplier<Stream<List<@Nullable String>>> rows, String... labels) {
        return new Report(Reports.textColumns(labels), rows);
    }

    /** A report of one column. */
    static Report ofValues(Supplier<Stream<String>> values, String label) {
        return of(() -> values.get().map(Report::row), label);
    }

    static List<@Nullable String> row(@Nullable String... values) {
        return Arrays.asList(values);
    }

    /** Only the rows whose first value matches a LIKE pattern in any case, if there is a pattern. */
    Report like(@Nullable String pattern) {
        return pattern == null
                ? this
                : new Report(columns, () -> rows.get().filter(row -> matches(row.get(0), pattern)));
    }

    private static boolean matches(@Nullable String text, String pattern) {
        Expression match = Expressions.call(OperatorNames.ILIKE, literal(text), literal(pattern), literal("\\"));
        return Boolean.TRUE.equals(Evaluators.constant(match, EvaluationContext.NONE));
    }

    private static Expression literal(@Nullable String text) {
        return new Expression.Literal(DataType.VARCHAR, text);
    }
}
