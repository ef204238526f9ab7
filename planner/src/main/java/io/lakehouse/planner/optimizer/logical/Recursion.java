package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.List;

/**
 * A recursive common table: the anchor's rows, then the step's for as long as it yields any. The step reads the rows
 * of the round before through the {@link WorkTable} with the same id.
 *
 * @param distinct whether a row that was already yielded is dropped
 */
public record Recursion(int id, List<Column> output, Union.Branch anchor, Union.Branch step, boolean distinct)
        implements Relation {
    @Override
    public List<Relation> inputs() {
        return List.of(anchor.relation(), step.relation());
    }

    @Override
    public Recursion withInputs(List<Relation> inputs) {
        return new Recursion(
                id, output, anchor.withRelation(inputs.get(0)), step.withRelation(inputs.get(1)), distinct);
    }

    @Override
    public List<Expression> expressions() {
        return Lists.concat(anchor.columns(), step.columns());
    }
}
