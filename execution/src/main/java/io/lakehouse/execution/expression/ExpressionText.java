package io.lakehouse.execution.expression;

import static java.util.stream.Collectors.joining;

import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.storage.text.ValueText;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes expressions as SQL-like text, for plans and messages. */
final class ExpressionText {
    private static final int MAX_LISTED_ITEMS = 20;

    private final IntFunction<String> columnNames;

    private final int parametersInScope;

    ExpressionText(IntFunction<String> columnNames) {
        this(columnNames, 0);
    }

    private ExpressionText(IntFunction<String> columnNames, int parametersInScope) {
        this.columnNames = columnNames;
        this.parametersInScope = parametersInScope;
    }

    static String of(Expression expression) {
        return expression.toSql(index -> "#" + index);
    }

    String format(Expression expression) {
        if (expression instanceof Expression.Column column) {
            return columnNames.apply(column.index());
        }
        if (expression instanceof Expression.Literal literal) {
            return ValueText.literal(literal.type(), literal.value());
        }
        if (expression instanceof Expression.Parameter parameter) {
            return "?" + (parameter.index() + 1);
        }
        if (expression instanceof Expression.Call call) {
            return formatCall(call);
        }
        if (expression instanceof Expression.Cast cast) {
            return (cast.nullOnFailure() ? "TRY_CAST(" : "CAST(") + format(cast.input()) + " AS " + cast.type() + ")";
        }
        if (expression instanceof Expression.Case choice) {
            return choice.branches().stream()
                    .map(when -> "WHEN " + format(when.condition()) + " THEN " + format(when.result()))
                    .collect(joining(" ", "CASE ", " ELSE " + format(choice.otherwise()) + " END"));
        }
        if (expression instanceof Expression.Coalesce coalesce) {
            return "COALESCE" + list(coalesce.operands());
        }
        if (expression instanceof Expression.FieldAccess access) {
            return operand(access.input()) + "."
                    + access.input().type().children().get(access.index()).name();
        }
        return expression instanceof Expression.Lambda lambda ? formatLambda(lambda) : formatCondition(expression);
    }

    private String formatLambda(Expression.Lambda lambda) {
        int count = lambda.parameterCount();
        IntFunction<String> names = index -> index < count
                ? "$" + (parametersInScope + index + 1)
                : operand(lambda.captures().get(index - count));
        String body = new ExpressionText(names, parametersInScope + count).format(lambda.body());
        return count == 0
                ? body
                : IntStream.range(0, count).mapToObj(names).collect(joining(", ", "(", ") -> ")) + body;
    }

    private String formatCondition(Expression condition) {
        if (condition instanceof Expression.Not not) {
            return not.input() instanceof Expression.IsNull test
                    ? operand(test.input()) + " IS NOT NULL"
                    : "NOT " + operand(not.input());
        }
        if (condition instanceof Expression.IsNull test) {
            return operand(test.input()) + " IS NULL";
        }
        if (condition instanceof Expression.InList in) {
            return operand(in.value()) + " IN " + list(in.items());
        }
        return condition.children().stream()
                .map(term ->
                        term instanceof Expression.And || term instanceof Expression.Or ? operand(term) : format(term))
                .collect(joining(condition instanceof Expression.And ? " AND " : " OR "));
    }

    private String formatCall(Expression.Call call) {
        List<Expression> arguments = call.arguments();
        if (!isOperator(call)) {
            return call.name() + list(arguments);
        }
        String symbol = call.name().toUpperCase(Locale.ROOT);
        if (arguments.size() == 1) {
            return symbol + operand(arguments.get(0));
        }
        String escape = arguments.size() > 2 ? " ESCAPE " + operand(arguments.get(2)) : "";
        return operand(arguments.get(0)) + " " + symbol + " " + operand(arguments.get(1)) + escape;
    }

    private String operand(Expression expression) {
        boolean compound = expression instanceof Expression.Condition || isOperator(expression);
        return compound ? "(" + format(expression) + ")" : format(expression);
    }

    private String list(List<Expression> items) {
        String rest = items.size() > MAX_LISTED_ITEMS ? ", and " + (items.size() - MAX_LISTED_ITEMS) + " more" : "";
        return items.stream().limit(MAX_LISTED_ITEMS).map(this::format).collect(joining(", ", "(", rest + ")"));
    }

    private static boolean isOperator(Expression expression) {
        return expression instanceof Expression.Call call
                && call.function().definition().category() == FunctionCategory.OPERATOR;
    }
}
