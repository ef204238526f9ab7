package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.plan.WindowFrame;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import java.util.List;

/** The input's columns, and those of functions over the rows of the same partition. */
public record Window(Relation input, List<Column> partition, List<Ordering> order, List<Value> values)
        implements Relation.Unary {
    /** A function and the rows that it sees. The frame's offsets read no columns. */
    public record Value(Measure call, WindowFrame frame, boolean ignoreNulls) {
        public Column result() {
            return call.result();
        }
    }

    /** Numbers the rows of each partition from 1. */
    public static Window numbering(Relation input, List<Column> partition, List<Ordering> order, Column number) {
        Measure call = Measure.of(number, Terms.bind("row_number", List.of()), List.of());
        return new Window(input, partition, order, List.of(new Value(call, WindowFrame.DEFAULT, false)));
    }

    public Window alsoPartitionedBy(List<Column> more) {
        return new Window(input, Lists.concat(more, partition), order, values);
    }

    public Window withValues(List<Value> newValues) {
        return new Window(input, partition, order, newValues);
    }

    @Override
    public List<Column> output() {
        return Lists.concat(input.output(), Lists.map(values, Value::result));
    }

    @Override
    public Window withInput(Relation newInput) {
        return new Window(newInput, partition, order, values);
    }

    @Override
    public List<Expression> expressions() {
        List<Expression> columns = Lists.concat(partition, Lists.map(order, Ordering::column));
        values.forEach(value -> columns.addAll(value.call().reads()));
        return columns;
    }
}
