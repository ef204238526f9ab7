package io.lakehouse.spark.sql;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** Renders the expressions over one row. What reads no column is computed here, so any function may appear in it. */
final class Terms {
    private final List<SqlNode> columns;
    private final EvaluationContext evaluation;
    private final boolean guardsOverflow;

    Terms(List<SqlNode> columns, EvaluationContext evaluation) {
        this(columns, evaluation, true);
    }

    private Terms(List<SqlNode> columns, EvaluationContext evaluation, boolean guardsOverflow) {
        this.columns = columns;
        this.evaluation = evaluation;
        this.guardsOverflow = guardsOverflow;
    }

    /** For the copies of an expression in the test for its overflow, which would otherwise double at each level. */
    Terms unguarded() {
        return new Terms(columns, evaluation, false);
    }

    Clock clock() {
        return new Clock(evaluation.zone());
    }

    boolean guardsOverflow() {
        return guardsOverflow;
    }

    /** Empty also for a constant that fails, which must fail only for a row that reaches it. */
    Optional<Expression.Literal> constant(Expression expression) {
        if (!Expressions.columns(expression).isEmpty()
                || expression instanceof Expression.Lambda
                || Expressions.determinism(expression) == Determinism.VOLATILE) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Expression.Literal(expression.type(), Evaluators.constant(expression, evaluation)));
        } catch (LakehouseException failsWhenReached) {
            return Optional.empty();
        }
    }

    /** The value of an argument that Spark treats as we do only for some values. */
    Object requireConstant(Expression.Call call, int argument) {
        return constant(call.arguments().get(argument))
                .map(Expression.Literal::value)
                .orElseThrow(
                        () -> Refusal.of(call.name() + " unless its argument " + (argument + 1) + " is a constant"));
    }

    List<SqlNode> of(List<Expression> expressions) {
        return expressions.stream().map(this::of).toList();
    }

    SqlNode of(Expression expression) {
        if (expression instanceof Expression.Column column) {
            return columns.get(column.index());
        }
        return constant(expression)
                .map(literal -> Literals.of(literal.type(), literal.value()))
                .orElseGet(() -> computed(expression));
    }

    /** Table formats keep NaN out of a file's bounds, so Spark must not skip files by comparing floats. */
    SqlNode compared(Expression expression) {
        return compared(of(expression), expression.type());
    }

    static SqlNode compared(SqlNode value, DataType type) {
        Types.requireComparable(type);
        return type.kind().isFloatingPoint() ? Syntax.form("(? * ?)", value, Literals.of(type, 1.0)) : value;
    }

    private SqlNode computed(Expression expression) {
        if (expression instanceof Expression.Call call) {
            return Functions.render(call, this);
        }
        if (expression instanceof Expression.Condition condition) {
            return condition(condition);
        }
        if (expression instanceof Expression.Cast cast) {
            return Casts.of(of(cast.input()), cast.input().type(), cast.type(), cast.nullOnFailure(), clock());
        }
        if (expression instanceof Expression.Case choice) {
            return choice(of(choice.children()));
        }
        if (expression instanceof Expression.Coalesce coalesce) {
            return Syntax.function("coalesce", of(coalesce.operands()));
        }
        if (expression instanceof Expression.FieldAccess access) {
            String member = access.input().type().children().get(access.index()).name();
            return Types.stored(Syntax.form("(?).?", of(access.input()), Syntax.name(member)), access.type());
        }
        throw Refusal.of("a lambda");
    }

    private SqlNode condition(Expression.Condition condition) {
        if (condition instanceof Expression.And and) {
            return Syntax.and(of(and.terms()));
        }
        if (condition instanceof Expression.Or or) {
            return Syntax.or(of(or.terms()));
        }
        if (condition instanceof Expression.Not not) {
            return Syntax.not(of(not.input()));
        }
        if (condition instanceof Expression.InList in) {
            return Syntax.form("(? IN (?))", compared(in.value()), Syntax.joined(",", of(in.items())));
        }
        SqlNode value = of(((Expression.IsNull) condition).input());
        return value.equals(Tables.FILE) ? Syntax.FALSE : Syntax.isNull(value);
    }

    /** Takes each condition followed by its result, and last the ELSE. */
    private static SqlNode choice(List<SqlNode> operands) {
        List<SqlNode> conditions = new ArrayList<>();
        List<SqlNode> results = new ArrayList<>();
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            conditions.add(operands.get(i));
            results.add(operands.get(i + 1));
        }
        return Syntax.choice(conditions, results, operands.get(operands.size() - 1));
    }
}
