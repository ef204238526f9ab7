package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression.Column;
import java.util.List;

/**
 * The rows of the definition of the enclosing {@link With} that has this id.
 *
 * @param sources the definition's column behind each output column
 */
public record SharedScan(int id, List<Column> output, List<Column> sources) implements Relation.Leaf {}
