package io.lakehouse.planner.algebra;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Translates between Calcite's row expressions and ours, node for node. AND, OR, NOT, IS NULL, TRUE and FALSE are
 * Calcite's own, so that its rules can split conditions; every other node is a {@link ScalarOperator}.
 */
public final class RexTranslator {
    /** Holds no state, so all queries share it. */
    public static final RexBuilder BUILDER = new RexBuilder(TypeFactory.INSTANCE);

    private RexTranslator() {}

    /**
     * Our form of an expression.
     *
     * @param references translates what only the caller can: input columns, correlated columns, subqueries and windows
     */
    public static Expression translate(RexNode node, Function<RexNode, Expression> references) {
        return translate(node, call -> false, references);
    }

    /** As {@link #translate(RexNode, Function)}, where some calls count as references too. */
    public static Expression translate(
            RexNode node, Predicate<RexNode> isReference, Function<RexNode, Expression> references) {
        if (node instanceof RexLiteral literal) {
            return literal(literal);
        }
        if (node instanceof RexDynamicParam parameter) {
            return new Expression.Parameter(parameter.getIndex(), TypeFactory.typeOf(parameter));
        }
        if (!(node instanceof RexCall call)
                || node instanceof RexSubQuery
                || node instanceof RexOver
                || isReference.test(node)) {
            return references.apply(node);
        }
        List<Expression> operands = new ArrayList<>(call.getOperands().size());
        for (RexNode operand : call.getOperands()) {
            operands.add(translate(operand, isReference, references));
        }
        if (call.getOperator() instanceof ScalarOperator operator) {
            return operator.shape().withChildren(operands);
        }
        return switch (call.getKind()) {
            case AND -> new Expression.And(operands);
            case OR -> new Expression.Or(operands);
            case NOT -> new Expression.Not(operands.get(0));
            case IS_NULL -> new Expression.IsNull(operands.get(0));
            case IS_NOT_NULL -> new Expression.Not(new Expression.IsNull(operands.get(0)));
            // Calcite's rules add a cast where only the nullability of a type differs.
            case CAST -> Expressions.cast(operands.get(0), TypeFactory.typeOf(call));
            default -> throw new IllegalArgumentException("Not one of our operators: " + call.getOperator());
        };
    }

    /** Calcite's form of an expression, whose columns stand for the given operands. */
    public static RexNode toRex(Expression expression, List<RexNode> columns) {
        if (expression instanceof Expression.Column column) {
            return columns.get(column.index());
        }
        if (expression instanceof Expression.Literal literal && literal.value() instanceof Boolean value) {
            return BUILDER.makeLiteral(value.booleanValue());
        }
        RelDataType type = neverNull(expression)
                ? TypeFactory.INSTANCE.required(expression.type())
                : TypeFactory.INSTANCE.nullable(expression.type());
        if (expression instanceof Expression.Parameter parameter) {
            return BUILDER.makeDynamicParam(type, parameter.index());
        }
        List<RexNode> operands = new ArrayList<>();
        for (Expression child : expression.children()) {
            operands.add(toRex(child, columns));
        }
        SqlOperator operator = operatorOf(expression);
        boolean chain = operator.isName("AND", true) || operator.isName("OR", true);
        return BUILDER.makeCall(type, operator, chain ? RexUtil.flatten(operands, operator) : operands);
    }

    /** The constant that an expression is, or null if it is anything else. */
    public static Expression.@Nullable Literal constantOf(RexNode node) {
        if (node instanceof RexLiteral literal) {
            return literal(literal);
        }
        return node instanceof RexCall call
                        && call.getOperator() instanceof ScalarOperator operator
                        && operator.shape() instanceof Expression.Literal literal
                ? literal
                : null;
    }

    /** The function behind any aggregate or window operator but GROUPING. */
    public static BoundFunction functionOf(SqlAggFunction operator) {
        return ((AggregateOperator) operator).function();
    }

    private static SqlOperator operatorOf(Expression expression) {
        if (expression instanceof Expression.And) {
            return SqlStdOperatorTable.AND;
        }
        if (expression instanceof Expression.Or) {
            return SqlStdOperatorTable.OR;
        }
        if (expression instanceof Expression.Not) {
            return SqlStdOperatorTable.NOT;
        }
        return expression instanceof Expression.IsNull ? SqlStdOperatorTable.IS_NULL : new ScalarOperator(expression);
    }

    private static boolean neverNull(Expression expression) {
        if (expression instanceof Expression.Coalesce coalesce) {
            return coalesce.operands().stream().anyMatch(RexTranslator::neverNull);
        }
        return expression instanceof Expression.IsNull
                || (expression instanceof Expression.Literal literal && literal.value() != null);
    }

    private static Expression.Literal literal(RexLiteral literal) {
        DataType type = TypeFactory.typeOf(literal);
        if (literal.isNull()) {
            return new Expression.Literal(type, null);
        }
        Object value = switch (type.kind()) {
            case BOOLEAN -> literal.getValueAs(Boolean.class);
            case INTEGER -> literal.getValueAs(Integer.class);
            case BIGINT -> literal.getValueAs(Long.class);
            default -> throw new IllegalArgumentException("Not a literal that a rule may make: " + literal);
        };
        return new Expression.Literal(type, value);
    }
}
