package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The input's columns and some computed from them. */
public record Compute(Relation input, List<Assignment> assignments) implements Relation.Unary {
    public Compute {
        assignments = List.copyOf(assignments);
    }

    public static Relation of(Relation input, List<Assignment> assignments) {
        return assignments.isEmpty() ? input : new Compute(input, assignments);
    }

    public static Compute of(Relation input, Column column, Expression value) {
        return new Compute(input, List.of(new Assignment(column, value)));
    }

    public List<Column> computed() {
        return Lists.map(assignments, Assignment::column);
    }

    @Override
    public List<Column> output() {
        List<Column> output = new ArrayList<>();
        addOutput(output);
        return output;
    }

    @Override
    public void addOutput(List<Column> columns) {
        input.addOutput(columns);
        assignments.forEach(assignment -> columns.add(assignment.column()));
    }

    @Override
    public Compute withInput(Relation newInput) {
        return new Compute(newInput, assignments);
    }

    @Override
    public List<Expression> expressions() {
        return Lists.map(assignments, Assignment::value);
    }

    @Override
    public Compute mapExpressions(UnaryOperator<Expression> rewrite) {
        return new Compute(input, Lists.map(assignments, assignment -> assignment.map(rewrite)));
    }
}
