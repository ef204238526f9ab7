package io.lakehouse.planner.syntax;

import org.apache.calcite.sql.SqlNode;

/** A query or expression that is kept as text, such as a view's query or a constraint, with its parsed form. */
public record Fragment(SqlNode node, String text) {}
