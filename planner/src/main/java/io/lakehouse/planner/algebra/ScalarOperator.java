package io.lakehouse.planner.algebra;

import static java.util.stream.Collectors.joining;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * One node of our expressions as a Calcite operator: a constant, a call, a cast and so on. Calcite knows none of these,
 * so it can neither evaluate nor simplify them.
 */
final class ScalarOperator extends SqlFunction {
    private final Expression shape;

    /** The operator of an expression's top node. */
    ScalarOperator(Expression expression) {
        super(
                nameOf(expression),
                SqlKind.OTHER_FUNCTION,
                binding -> TypeFactory.INSTANCE.nullable(expression.type()),
                null,
                null,
                SqlFunctionCategory.SYSTEM);
        List<Expression> operands = new ArrayList<>();
        for (Expression child : expression.children()) {
            operands.add(new Expression.Column(operands.size(), child.type()));
        }
        this.shape = expression.withChildren(operands);
    }

    /** The node, with a column in place of each operand. */
    Expression shape() {
        return shape;
    }

    @Override
    public boolean isDeterministic() {
        return Expressions.ownDeterminism(shape) != Determinism.VOLATILE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScalarOperator operator && shape.equals(operator.shape);
    }

    @Override
    public int hashCode() {
        return shape.hashCode();
    }

    /** Calcite compares some nodes by their text, so the name holds all that sets two operators apart. */
    private static String nameOf(Expression expression) {
        if (expression instanceof Expression.Literal literal) {
            return literal.type() + " " + literal;
        }
        if (expression instanceof Expression.Call call) {
            return call.name();
        }
        if (expression instanceof Expression.Cast cast) {
            return (cast.nullOnFailure() ? "TRY_CAST AS " : "CAST AS ") + cast.type();
        }
        if (expression instanceof Expression.FieldAccess access) {
            return "FIELD " + access.index();
        }
        if (expression instanceof Expression.Lambda lambda) {
            return "LAMBDA " + lambda.parameterCount() + " " + fullNameOf(lambda.body());
        }
        return expression.getClass().getSimpleName();
    }

    private static String fullNameOf(Expression expression) {
        if (expression instanceof Expression.Column || expression instanceof Expression.Parameter) {
            return expression.toString();
        }
        return expression.children().stream()
                .map(ScalarOperator::fullNameOf)
                .collect(joining(", ", nameOf(expression) + "(", ")"));
    }
}
