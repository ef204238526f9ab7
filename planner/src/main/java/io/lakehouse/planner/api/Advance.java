package io.lakehouse.planner.api;

import java.util.OptionalDouble;

/**
 * How far a statement has come.
 *
 * @param rows those that its sources have given so far
 * @param fraction the share of its input that it has read, if that can be told
 */
public record Advance(long rows, OptionalDouble fraction) {}
