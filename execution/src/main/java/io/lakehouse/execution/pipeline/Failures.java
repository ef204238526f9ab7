package io.lakehouse.execution.pipeline;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** Turns whatever went wrong in a query into an exception that can cross threads and reach the user. */
public final class Failures {
    private Failures() {}

    public static RuntimeException translate(Throwable failure) {
        if (failure instanceof RuntimeException exception) {
            return exception;
        }
        if (failure instanceof OutOfMemoryError) {
            return new LakehouseException(
                    ErrorCode.OUT_OF_MEMORY,
                    "The JVM's heap ran out while the query ran. Lower memory_limit or threads, or enlarge the heap",
                    failure);
        }
        if (failure instanceof StackOverflowError) {
            return new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "The query is nested too deeply", failure);
        }
        return new LakehouseException(ErrorCode.INTERNAL, "The query failed: " + failure, failure);
    }
}
