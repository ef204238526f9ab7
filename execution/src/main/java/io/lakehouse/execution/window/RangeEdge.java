package io.lakehouse.execution.window;

import io.lakehouse.execution.evaluation.Evaluator;
import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.Words;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** The end of a RANGE frame that lies at some distance from the value of the ORDER BY column. */
final class RangeEdge implements Framer.Edge {
    private final int column;
    private final List<SortKey> direction;
    private final boolean isEnd;
    private final Evaluator targets;
    private final PageCursor<BytesVector> keys;
    private int row;

    RangeEdge(
            Segment segment,
            List<SortKey> order,
            List<DataType> types,
            Expression offset,
            boolean preceding,
            boolean isEnd,
            EvaluationContext evaluation) {
        if (order.size() != 1) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT, "A RANGE frame with an offset needs exactly one ORDER BY column");
        }
        SortKey key = order.get(0);
        this.column = key.column();
        this.direction = List.of(key.withColumn(0));
        this.isEnd = isEnd;
        Expression value = widened(types.get(column), offset.type());
        Expression target = Expressions.call(
                preceding == key.descending() ? OperatorNames.PLUS : OperatorNames.MINUS, value, offset);
        DataType common = TypeRules.commonSupertype(value.type(), target.type()).orElse(target.type());
        targets = Evaluators.evaluator(Expressions.cast(target, common), evaluation);
        Evaluator values = Evaluators.evaluator(Expressions.cast(value, common), evaluation);
        keys = new PageCursor<>(segment, page -> encode(values, page));
    }

    /** The column in a type in which adding the offset neither overflows nor wraps round midnight. */
    private static Expression widened(DataType type, DataType offsetType) {
        if (type.kind() == TypeKind.TIME) {
            return new Expression.Column(0, DataType.INTERVAL_DAY_TIME);
        }
        Expression value = new Expression.Column(0, type);
        return type.kind().isInteger() && offsetType.kind().isInteger()
                ? Expressions.cast(value, DecimalRules.asDecimal(type))
                : value;
    }

    private BytesVector encode(Evaluator evaluator, Batch page) {
        Vector values = page.column(column);
        if (values.type().kind() == TypeKind.TIME) {
            values = new LongVector(DataType.INTERVAL_DAY_TIME, page.size(), Words.of(values), values.validity());
        }
        return SortKey.encode(Batch.of(evaluator.evaluate(Batch.of(values))), direction);
    }

    /** A null's target is null, and so its frame ends at its peers. */
    @Override
    public int[] find(Batch page, Positions positions) {
        BytesVector wanted = encode(targets, page);
        int[] rows = new int[page.size()];
        for (int i = 0; i < rows.length; i++) {
            int first = positions.partitionStarts()[i];
            row = Math.max(row, first);
            while (row < positions.partitionEnds()[i] && liesBefore(row, wanted, i)) {
                row++;
            }
            // Adding months, or days across a change of the clocks, can take a later value to an earlier target.
            while (row > first && !liesBefore(row - 1, wanted, i)) {
                row--;
            }
            rows[i] = row;
        }
        return rows;
    }

    private boolean liesBefore(int candidate, BytesVector wanted, int i) {
        PageCursor.Loaded<BytesVector> page = keys.at(candidate);
        int order = KeyEncoder.compare(page.value(), candidate - page.from(), wanted, i);
        return isEnd ? order <= 0 : order < 0;
    }
}
