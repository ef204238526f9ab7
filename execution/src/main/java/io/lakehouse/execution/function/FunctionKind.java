package io.lakehouse.execution.function;

/** Where a function may be called. An aggregate may also be called over a window. */
public enum FunctionKind {
    SCALAR,
    AGGREGATE,
    WINDOW
}
