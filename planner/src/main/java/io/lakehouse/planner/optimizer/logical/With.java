package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import java.util.List;

/**
 * The rows of the body, which reads those of the definition, computed once, through each {@link SharedScan} of the id.
 */
public record With(int id, Relation definition, Relation body) implements Relation {
    /** The definition's columns that the body reads. */
    public ColumnSet columnsRead() {
        return columnsRead(body);
    }

    private ColumnSet columnsRead(Relation relation) {
        ColumnSet read =
                relation instanceof SharedScan scan && scan.id() == id ? ColumnSet.of(scan.sources()) : ColumnSet.EMPTY;
        for (Relation input : relation.inputs()) {
            read = read.union(columnsRead(input));
        }
        return read;
    }

    @Override
    public List<Column> output() {
        return body.output();
    }

    @Override
    public List<Relation> inputs() {
        return List.of(definition, body);
    }

    @Override
    public With withInputs(List<Relation> inputs) {
        return new With(id, inputs.get(0), inputs.get(1));
    }

    @Override
    public List<Expression> expressions() {
        return List.of();
    }
}
