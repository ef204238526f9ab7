package io.lakehouse.planner.optimizer.scalar;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import java.util.BitSet;
import java.util.List;

/** An immutable set of columns, compared by their plan-wide numbers. */
public final class ColumnSet {
    public static final ColumnSet EMPTY = new ColumnSet(new BitSet());

    private final BitSet numbers;

    private ColumnSet(BitSet numbers) {
        this.numbers = numbers;
    }

    /** The columns that any of the expressions reads. A column reads itself. */
    public static ColumnSet of(List<? extends Expression> expressions) {
        return EMPTY.with(expressions);
    }

    public static ColumnSet of(Expression expression) {
        return of(List.of(expression));
    }

    /** This set and the columns that the expressions read. */
    public ColumnSet with(List<? extends Expression> expressions) {
        BitSet all = (BitSet) numbers.clone();
        for (Expression expression : expressions) {
            collect(expression, all);
        }
        return new ColumnSet(all);
    }

    private static void collect(Expression expression, BitSet numbers) {
        if (expression instanceof Column column) {
            numbers.set(column.index());
        }
        for (Expression child : expression.children()) {
            collect(child, numbers);
        }
    }

    public ColumnSet union(ColumnSet other) {
        BitSet all = (BitSet) numbers.clone();
        all.or(other.numbers);
        return new ColumnSet(all);
    }

    public ColumnSet minus(ColumnSet other) {
        BitSet rest = (BitSet) numbers.clone();
        rest.andNot(other.numbers);
        return new ColumnSet(rest);
    }

    public boolean isEmpty() {
        return numbers.isEmpty();
    }

    public boolean contains(Column column) {
        return numbers.get(column.index());
    }

    public boolean containsAll(ColumnSet other) {
        return other.minus(this).isEmpty();
    }

    public boolean intersects(ColumnSet other) {
        return numbers.intersects(other.numbers);
    }

    /** Whether the expression reads no column outside this set. */
    public boolean covers(Expression expression) {
        return expression instanceof Column column ? contains(column) : Lists.all(expression.children(), this::covers);
    }

    /** Whether the expression reads some column of this set. */
    public boolean touches(Expression expression) {
        return expression instanceof Column column ? contains(column) : Lists.any(expression.children(), this::touches);
    }

    /** Whether the expression reads columns of this set and no others. */
    public boolean owns(Expression expression) {
        return touches(expression) && covers(expression);
    }
}
