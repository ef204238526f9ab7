package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression.Column;

/** A column to order rows by. */
public record Ordering(Column column, boolean descending, boolean nullsFirst) {}
