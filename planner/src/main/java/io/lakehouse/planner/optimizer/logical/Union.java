package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.ArrayList;
import java.util.List;

/** The rows of every branch, duplicates included. */
public record Union(List<Column> output, List<Branch> branches) implements Relation {
    /** An input, and which of its columns feeds each column of the union. */
    public record Branch(Relation relation, List<Column> columns) {
        public Branch withRelation(Relation newRelation) {
            return new Branch(newRelation, columns);
        }
    }

    @Override
    public List<Relation> inputs() {
        return Lists.map(branches, Branch::relation);
    }

    @Override
    public Union withInputs(List<Relation> inputs) {
        List<Branch> replaced = new ArrayList<>();
        for (int i = 0; i < branches.size(); i++) {
            replaced.add(branches.get(i).withRelation(inputs.get(i)));
        }
        return new Union(output, replaced);
    }

    @Override
    public List<Expression> expressions() {
        List<Expression> columns = new ArrayList<>();
        branches.forEach(branch -> columns.addAll(branch.columns()));
        return columns;
    }
}
