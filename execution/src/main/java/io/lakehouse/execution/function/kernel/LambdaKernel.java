package io.lakehouse.execution.function.kernel;

import io.lakehouse.execution.function.FunctionImplementation;
import io.lakehouse.storage.vector.Vector;
import java.util.List;

/** Computes a function whose last arguments are lambdas, for a batch of rows. */
@FunctionalInterface
public interface LambdaKernel extends FunctionImplementation {
    /** The invocation holds the other arguments, and skips no row. */
    Vector apply(Invocation call, List<Body> lambdas);

    /** A lambda, ready to run. */
    @FunctionalInterface
    interface Body {
        /**
         * A flat vector with a result for each set of parameters.
         *
         * @param rows for each set, the row of the invocation whose columns the lambda sees
         */
        Vector apply(List<Vector> parameters, int[] rows);
    }
}
