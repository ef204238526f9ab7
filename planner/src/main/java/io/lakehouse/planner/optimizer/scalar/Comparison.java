package io.lakehouse.planner.optimizer.scalar;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Call;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.OperatorNames;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A call of one of the comparison operators, taken apart. */
public record Comparison(Operator operator, Expression left, Expression right) {
    /** Each operator, by the name that it has in the function registry. */
    public enum Operator {
        EQUAL(OperatorNames.EQUAL),
        NOT_EQUAL(OperatorNames.NOT_EQUAL),
        LESS(OperatorNames.LESS),
        LESS_OR_EQUAL(OperatorNames.LESS_OR_EQUAL),
        GREATER(OperatorNames.GREATER),
        GREATER_OR_EQUAL(OperatorNames.GREATER_OR_EQUAL),
        DISTINCT(OperatorNames.DISTINCT),
        NOT_DISTINCT(OperatorNames.NOT_DISTINCT);

        private static final Map<String, Operator> BY_NAME =
                Stream.of(values()).collect(Collectors.toMap(operator -> operator.functionName, operator -> operator));

        private final String functionName;

        Operator(String functionName) {
            this.functionName = functionName;
        }

        public Expression apply(Expression left, Expression right) {
            return Expressions.call(functionName, left, right);
        }

        /** The operator that says the same with the operands exchanged. */
        Operator mirrored() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                case EQUAL, NOT_EQUAL, DISTINCT, NOT_DISTINCT -> this;
            };
        }

        /** The opposite operator. That holds for floating point too, since NaN has a place in the order. */
        public Operator negated() {
            return switch (this) {
                case EQUAL -> NOT_EQUAL;
                case NOT_EQUAL -> EQUAL;
                case LESS -> GREATER_OR_EQUAL;
                case LESS_OR_EQUAL -> GREATER;
                case GREATER -> LESS_OR_EQUAL;
                case GREATER_OR_EQUAL -> LESS;
                case DISTINCT -> NOT_DISTINCT;
                case NOT_DISTINCT -> DISTINCT;
            };
        }
    }

    public static Optional<Comparison> of(Expression expression) {
        if (!(expression instanceof Call call)) {
            return Optional.empty();
        }
        List<Expression> operands = call.arguments();
        return Optional.ofNullable(Operator.BY_NAME.get(call.name()))
                .map(operator -> new Comparison(operator, operands.get(0), operands.get(1)));
    }

    /** Whether it can be true only for operands that would fall into the same group. */
    public boolean isEquality() {
        return (operator == Operator.EQUAL || operator == Operator.NOT_DISTINCT)
                && left.type().equals(right.type());
    }

    /** This comparison or its mirror image, whichever has operands that pass the tests. */
    public Optional<Comparison> oriented(Predicate<Expression> isLeft, Predicate<Expression> isRight) {
        if (isLeft.test(left) && isRight.test(right)) {
            return Optional.of(this);
        }
        return isLeft.test(right) && isRight.test(left)
                ? Optional.of(new Comparison(operator.mirrored(), /* left= */ right, /* right= */ left))
                : Optional.empty();
    }

    public Comparison withLeft(Expression newLeft) {
        return new Comparison(operator, newLeft, right);
    }

    public Expression toExpression() {
        return operator.apply(left, right);
    }
}
