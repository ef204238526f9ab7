package io.lakehouse.execution.function.kernel;

import io.lakehouse.execution.function.FunctionImplementation;
import io.lakehouse.storage.vector.Vector;

/** Computes a scalar function or a cast for a batch of rows. Whatever it keeps goes in the {@link Invocation}. */
@FunctionalInterface
public interface Kernel extends FunctionImplementation {
    /**
     * A vector of {@link Invocation#resultType} with {@link Invocation#size} rows. The rows that the invocation
     * {@linkplain Invocation#skips skips} hold arbitrary arguments, must raise no error, and must be null in the
     * result. An {@link ArithmeticException} or {@link DateTimeException} reports that a result is out of range.
     */
    Vector apply(Invocation call);
}
