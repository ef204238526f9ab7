package io.lakehouse.execution.function;

/**
 * The code behind a bound function. Each {@link FunctionKind} extends this with its own interface, in the package
 * that runs it. An implementation holds no state of a query and is shared by threads.
 */
public interface FunctionImplementation {}
