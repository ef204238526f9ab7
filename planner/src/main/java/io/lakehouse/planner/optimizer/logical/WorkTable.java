package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression.Column;
import java.util.List;

/** The rows that the last round of the {@link Recursion} with this id yielded. */
public record WorkTable(int id, List<Column> output) implements Relation.Leaf {}
