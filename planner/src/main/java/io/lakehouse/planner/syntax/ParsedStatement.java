package io.lakehouse.planner.syntax;

/**
 * A statement and the number of its {@code ?} marks, which count from 0 in the order of the text.
 *
 * @param deep see {@link Nesting#isDeep}
 */
public record ParsedStatement(Statement statement, int parameterCount, boolean deep) {}
