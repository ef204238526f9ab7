package io.lakehouse.execution.expression;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.scalar.ScalarFunctions;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Builds well-typed expressions, adding the casts that the type rules ask for, and answers questions about them. */
public final class Expressions {
    private Expressions() {}

    public static Expression call(String name, Expression... arguments) {
        return call(name, List.of(arguments));
    }

    /** Resolves a scalar function or {@linkplain io.lakehouse.execution.function.OperatorNames operator}. */
    public static Expression call(String name, List<Expression> arguments) {
        BoundFunction function = ScalarFunctions.registry().resolve(name, describe(arguments));
        List<Expression> coerced = coerce(arguments, function);
        return switch (function.name()) {
            // These two must not evaluate every argument.
            case "coalesce" -> new Expression.Coalesce(coerced);
            case "if" ->
                new Expression.Case(
                        List.of(new Expression.When(coerced.get(0), coerced.get(1))),
                        coerced.size() > 2 ? coerced.get(2) : new Expression.Literal(function.resultType(), null));
            default -> new Expression.Call(function, coerced);
        };
    }

    /** The types and literal values by which a function is resolved. */
    public static Arguments describe(List<Expression> arguments) {
        Map<Integer, Object> constants = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i) instanceof Expression.Literal literal && literal.value() != null) {
                constants.put(i, literal.value());
            }
        }
        return new Arguments(arguments.stream().map(Expression::type).toList(), constants);
    }

    /** The arguments, cast to the types that the function was bound with. */
    public static List<Expression> coerce(List<Expression> arguments, BoundFunction function) {
        return IntStream.range(0, arguments.size())
                .mapToObj(i -> cast(arguments.get(i), function.argumentTypes().get(i)))
                .toList();
    }

    /** A CAST, or the input itself if it has that type. */
    public static Expression cast(Expression input, DataType type) {
        return needsCast(input, type) ? new Expression.Cast(input, type, false) : input;
    }

    public static Expression tryCast(Expression input, DataType type) {
        return needsCast(input, type) ? new Expression.Cast(input, type, true) : input;
    }

    private static boolean needsCast(Expression input, DataType type) {
        if (!TypeRules.canCast(input.type(), type)) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, "Cannot cast " + input.type() + " to " + type);
        }
        return !input.type().equals(type.plain());
    }

    /** {@code value IN (items)}, compared in their common type. */
    public static Expression in(Expression value, List<Expression> items) {
        Arguments operands = describe(new Expression.InList(value, items).children());
        DataType type = TypeRules.comparisonType(operands)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.INVALID_STATEMENT,
                        "The values of IN have no common type: " + new LinkedHashSet<>(operands.types())));
        return new Expression.InList(
                cast(value, type), items.stream().map(item -> cast(item, type)).toList());
    }

    /** The flattened conjunction; TRUE if there are no terms. */
    public static Expression and(List<Expression> terms) {
        List<Expression> flat =
                terms.stream().flatMap(term -> conjuncts(term).stream()).toList();
        if (flat.isEmpty()) {
            return Expression.Literal.TRUE;
        }
        return flat.size() == 1 ? flat.get(0) : new Expression.And(flat);
    }

    /** The flattened disjunction; FALSE if there are no terms. */
    public static Expression or(List<Expression> terms) {
        List<Expression> flat =
                terms.stream().flatMap(term -> disjuncts(term).stream()).toList();
        if (flat.isEmpty()) {
            return Expression.Literal.FALSE;
        }
        return flat.size() == 1 ? flat.get(0) : new Expression.Or(flat);
    }

    /** The terms of nested ANDs in order, without TRUE. */
    public static List<Expression> conjuncts(Expression predicate) {
        if (predicate instanceof Expression.And and) {
            return and.terms().stream()
                    .flatMap(term -> conjuncts(term).stream())
                    .toList();
        }
        return predicate.equals(Expression.Literal.TRUE) ? List.of() : List.of(predicate);
    }

    /** The terms of nested ORs in order, without FALSE. */
    public static List<Expression> disjuncts(Expression predicate) {
        if (predicate instanceof Expression.Or or) {
            return or.terms().stream().flatMap(term -> disjuncts(term).stream()).toList();
        }
        return predicate.equals(Expression.Literal.FALSE) ? List.of() : List.of(predicate);
    }

    /** Applies a rule to every node, children first. */
    public static Expression rewrite(Expression expression, UnaryOperator<Expression> rule) {
        List<Expression> children = expression.children().stream()
                .map(child -> rewrite(child, rule))
                .toList();
        return rule.apply(expression.withChildren(children));
    }

    public static Expression replaceColumns(
            Expression expression, Function<Expression.Column, Expression> replacement) {
        return rewrite(expression, node -> node instanceof Expression.Column column ? replacement.apply(column) : node);
    }

    /** The positions of the columns that it reads. */
    public static BitSet columns(Expression expression) {
        BitSet columns = new BitSet();
        collectColumns(expression, columns);
        return columns;
    }

    private static void collectColumns(Expression expression, BitSet columns) {
        if (expression instanceof Expression.Column column) {
            columns.set(column.index());
        }
        expression.children().forEach(child -> collectColumns(child, columns));
    }

    /** What the whole expression depends on besides its columns. A parameter is fixed per statement. */
    public static Determinism determinism(Expression expression) {
        Determinism result = ownDeterminism(expression);
        for (Expression child : expression.children()) {
            result = result.combine(determinism(child));
        }
        return result;
    }

    /** As {@link #determinism}, for the top node alone. */
    public static Determinism ownDeterminism(Expression expression) {
        if (expression instanceof Expression.Call call) {
            return call.function().determinism();
        }
        if (expression instanceof Expression.Lambda lambda) {
            return determinism(lambda.body());
        }
        boolean needsContext = expression instanceof Expression.Parameter
                || (expression instanceof Expression.Cast cast
                        && TypeRules.castNeedsZone(cast.input().type(), cast.type()));
        return needsContext ? Determinism.PER_STATEMENT : Determinism.DETERMINISTIC;
    }

    /** Whether some row might make it raise an error, so that it must not run on rows it would not have seen. */
    public static boolean canFail(Expression expression) {
        return canFailItself(expression) || expression.children().stream().anyMatch(Expressions::canFail);
    }

    /** As {@link #canFail}, for the top node alone. */
    public static boolean canFailItself(Expression expression) {
        if (expression instanceof Expression.Cast cast) {
            return !cast.nullOnFailure()
                    && !TypeRules.castNeverFails(cast.input().type(), cast.type());
        }
        if (expression instanceof Expression.Call call) {
            // Only an escape character can make a LIKE pattern invalid.
            boolean isLike =
                    call.name().equals(OperatorNames.LIKE) || call.name().equals(OperatorNames.ILIKE);
            return isLike
                    ? call.arguments().size() > 2
                    : call.function().definition().canFail();
        }
        return expression instanceof Expression.Lambda lambda && canFail(lambda.body());
    }
}
