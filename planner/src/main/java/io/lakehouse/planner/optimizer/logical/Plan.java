package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression.Column;
import java.util.List;

/** A query or a part of one: a relation, and which of its columns are the result. */
public record Plan(Relation relation, List<Column> result) {
    public Union.Branch asBranch() {
        return new Union.Branch(relation, result);
    }
}
