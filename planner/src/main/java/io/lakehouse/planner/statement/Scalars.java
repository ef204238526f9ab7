package io.lakehouse.planner.statement;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.scan.FilterTranslator;
import io.lakehouse.planner.analysis.Analyzer;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.catalog.Versions;
import io.lakehouse.planner.syntax.AsOf;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlNode;

/** Expressions that stand outside any query: the cells of VALUES, defaults, constraints and versions. */
public final class Scalars {
    private final StatementContext context;
    private final EvaluationContext evaluation;
    private final Analyzer analyzer;

    public Scalars(StatementContext context) {
        this.context = context;
        this.evaluation = context.evaluation();
        this.analyzer = new Analyzer(context.relations(), context.parameterTypes());
    }

    /** An expression over the columns of a schema, with no subquery. */
    public Expression analyze(SqlNode expression, Schema columns) {
        return analyzer.analyzeExpression(expression, columns.fields());
    }

    /** Fails unless the expression has a meaning where no column is in sight. */
    public void check(SqlNode expression) {
        analyzer.tryExpression(expression, List.of());
    }

    public boolean hasSubquery(SqlNode expression) {
        return analyzer.tryExpression(expression, List.of()).isEmpty();
    }

    /** What the expressions seen so far tell of the types of their parameters. */
    public Map<Integer, DataType> parameterTypes() {
        return PlannedQuery.byIndex(analyzer.parameterTypes());
    }

    /** The value of an expression that names no column. */
    public Expression.Literal evaluate(SqlNode expression) {
        if (expression instanceof SqlDynamicParam mark) {
            Parameter parameter = context.parameters().get(mark.getIndex());
            return new Expression.Literal(parameter.type(), parameter.value());
        }
        return analyzer.tryExpression(expression, List.of())
                .map(analyzed -> new Expression.Literal(analyzed.type(), Evaluators.constant(analyzed, evaluation)))
                .orElseGet(() -> select(expression));
    }

    private Expression.Literal select(SqlNode expression) {
        PlannedQuery query = PlannedQuery.plan(Nodes.select(List.of(expression), null, null), context);
        try (BatchReader reader = query.stream(1)) {
            return new Expression.Literal(
                    query.types().get(0),
                    requireNonNull(reader.next()).column(0).value(0));
        }
    }

    public Version version(AsOf asOf) {
        return Versions.of(asOf.kind(), evaluate(asOf.value()), evaluation);
    }

    /** A condition as storage states it; empty unless that says exactly the same. */
    public Optional<Filter> filter(SqlNode condition, Schema columns) {
        Expression analyzed = analyze(condition, columns);
        return TypeRules.canCoerce(analyzed.type(), DataType.BOOLEAN)
                ? exactFilter(analyzed, columns.fields(), evaluation)
                : Optional.empty();
    }

    static Optional<Filter> exactFilter(Expression condition, List<Field> columns, EvaluationContext evaluation) {
        return Optional.of(FilterTranslator.translate(condition, columns, evaluation))
                .filter(FilterTranslator.Translation::isComplete)
                .map(FilterTranslator.Translation::filter);
    }
}
