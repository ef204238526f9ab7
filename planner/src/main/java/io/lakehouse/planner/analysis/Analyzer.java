package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/**
 * Checks the queries and expressions of one statement, and gives them their meaning. Every call is resolved in the
 * function registry and every conversion is an explicit cast. Not thread-safe.
 */
public final class Analyzer {
    private final NameResolver resolver;
    private final Parameters parameters;

    /**
     * Starts on a statement.
     *
     * @param boundTypes the types of the values bound to its parameters; empty to describe it before any is bound
     */
    public Analyzer(NameResolver resolver, List<DataType> boundTypes) {
        this.resolver = resolver;
        this.parameters = new Parameters(boundTypes);
    }

    public AnalyzedQuery analyze(SqlNode query) {
        return Nesting.guard(() -> bind(query));
    }

    private AnalyzedQuery bind(SqlNode query) {
        resolver.anticipate(() -> TableMentions.in(query));
        Analysis analysis = new Analysis(parameters);
        Output output = QueryBinder.bind(query, Context.root(analysis, resolver));
        List<ResultColumn> columns = new ArrayList<>();
        for (RelDataTypeField field : output.relation().getRowType().getFieldList()) {
            Label label = output.labels().get(field.getIndex());
            DataType type = TypeFactory.toDataType(field.getType());
            columns.add(new ResultColumn(label.name(), type, field.getType().isNullable(), label.origin()));
        }
        return new AnalyzedQuery(
                output.relation(),
                columns,
                parameterTypes(),
                analysis.tables(),
                analysis.nesting().isDeep());
    }

    /** An expression over these columns, by their position. It may hold no subquery. */
    public Expression analyzeExpression(SqlNode expression, List<Field> columns) {
        return tryExpression(expression, columns)
                .orElseThrow(
                        () -> Places.error(ErrorCode.INVALID_STATEMENT, expression, "A subquery is not allowed here"));
    }

    /** As {@link #analyzeExpression}, but empty if there is a subquery. */
    public Optional<Expression> tryExpression(SqlNode expression, List<Field> columns) {
        if (expression instanceof SqlLiteral literal) {
            // Most cells of a long INSERT are no more than this.
            return Optional.of(Literals.of(literal));
        }
        return Nesting.guard(() -> {
            Context context = Context.root(new Analysis(parameters), resolver);
            Scope scope = new Scope(Namespace.of(List.of(), columns), TypeFactory.INSTANCE.row(columns), context);
            RexNode bound = new ExpressionBinder(scope, "this expression").bind(expression);
            return Traits.hasSubquery(bound) ? Optional.empty() : Optional.of(Scalars.toExpression(bound));
        });
    }

    /**
     * By position, up to the last parameter seen so far: the bound type, else the type that its place asks for, else
     * NULL.
     */
    public List<DataType> parameterTypes() {
        return parameters.types();
    }
}
