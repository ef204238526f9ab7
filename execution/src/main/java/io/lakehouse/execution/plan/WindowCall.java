package io.lakehouse.execution.plan;

/**
 * A function over a window.
 *
 * @param frame ignored by the ranking functions, {@code lag} and {@code lead}
 * @param ignoreNulls IGNORE NULLS, for the functions that pick the value of another row
 */
public record WindowCall(AggregateCall call, WindowFrame frame, boolean ignoreNulls) {}
