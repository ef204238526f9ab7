package io.lakehouse.planner.statement;

import io.lakehouse.execution.evaluation.Evaluator;
import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.planner.catalog.FieldPath;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import org.jspecify.annotations.Nullable;

/** The conversion of values on their way into a column. Every failure names the column. */
public final class AssignmentCast {
    private final FieldPath column;
    private final Expression cast;

    /** Converts the batch column at {@code position}. Fails at once if no value of its type can be assigned. */
    public AssignmentCast(FieldPath column, int position, DataType from) {
        DataType to = column.field().type();
        if (!TypeRules.canAssign(from, to)) {
            throw refusal(column, from, "");
        }
        if (reordersFields(from, to)) {
            throw refusal(
                    column, from, ": fields are assigned by position, and these have the same names in another order");
        }
        this.column = column;
        this.cast = Expressions.cast(new Expression.Column(position, from), to.plain());
    }

    /** One boxed value, converted. */
    public static @Nullable Object convert(FieldPath column, Expression.Literal value, EvaluationContext context) {
        Batch single = Batch.of(ConstantVector.of(value.type(), value.value(), 1));
        return new AssignmentCast(column, 0, value.type())
                .compile(context)
                .evaluate(single)
                .value(0);
    }

    /** An evaluator for one thread. */
    public Evaluator compile(EvaluationContext context) {
        Evaluator evaluator = Evaluators.evaluator(cast, context);
        return batch -> {
            try {
                return evaluator.evaluate(batch);
            } catch (LakehouseException e) {
                throw e.at("Column '" + column + "'");
            }
        };
    }

    /** Whether a field would land under another name although the target has one of its own name. */
    private static boolean reordersFields(DataType from, DataType to) {
        if (from.kind() != to.kind()) {
            return false;
        }
        Schema targets = new Schema(to.children());
        for (int i = 0; i < from.children().size(); i++) {
            int namesake = targets.indexOf(from.children().get(i).name());
            if ((namesake >= 0 && namesake != i) || reordersFields(from.childType(i), to.childType(i))) {
                return true;
            }
        }
        return false;
    }

    private static LakehouseException refusal(FieldPath column, DataType from, String reason) {
        return new LakehouseException(
                ErrorCode.INVALID_STATEMENT,
                "Column '" + column + "' is " + column.field().type() + " and cannot take a value of type " + from
                        + reason);
    }
}
