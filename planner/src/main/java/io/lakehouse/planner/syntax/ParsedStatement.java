package io.lakehouse.planner.syntax;

/** A statement and the number of its {@code ?} marks, which count from 0 in the order of the text. */
public record ParsedStatement(Statement statement, int parameterCount) {}
