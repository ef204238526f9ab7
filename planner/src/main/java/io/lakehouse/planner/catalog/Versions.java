package io.lakehouse.planner.catalog;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.planner.syntax.AsOf;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Timestamps;
import io.lakehouse.storage.type.TypeKind;

/** The version of a table that the value after {@code AS OF} means. */
public final class Versions {
    private Versions() {}

    public static Version of(AsOf.Kind kind, Expression.Literal value, EvaluationContext context) {
        Object boxed = value.value();
        TypeKind type = value.type().kind();
        if (boxed != null && kind == AsOf.Kind.VERSION && type == TypeKind.VARCHAR) {
            return new Version.Named((String) boxed);
        }
        if (boxed != null
                && kind == AsOf.Kind.VERSION
                && TypeRules.isExact(type)
                && value.type().scale() == 0) {
            return new Version.Id(toLong(value, DataType.BIGINT, context));
        }
        if (boxed != null
                && kind == AsOf.Kind.TIMESTAMP
                && (type == TypeKind.VARCHAR || TypeRules.isDateOrTimestamp(type))) {
            return new Version.AsOf(
                    Timestamps.toInstant(TypeKind.TIMESTAMP_TZ, toLong(value, DataType.TIMESTAMP_TZ, context)));
        }
        String expected = kind == AsOf.Kind.VERSION ? "a whole number, or a tag's or branch's name" : "a timestamp";
        throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, kind + " AS OF takes " + expected + ", not " + value);
    }

    private static long toLong(Expression.Literal value, DataType type, EvaluationContext context) {
        return (Long) requireNonNull(Evaluators.constant(Expressions.cast(value, type), context));
    }
}
