package io.lakehouse.execution.function.cast;

import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.vector.Vector;

/** CAST or TRY_CAST of the only argument to the call's result type. */
public final class CastKernel {
    public static final Kernel CAST =
            withFastPaths(row -> ValueCast.cast(row.type(0), row.call().resultType(), row.value(0), row.zone()));
    public static final Kernel TRY_CAST =
            withFastPaths(row -> ValueCast.tryCast(row.type(0), row.call().resultType(), row.value(0), row.zone()));

    private CastKernel() {}

    private static Kernel withFastPaths(Kernels.RowFunction castValue) {
        Kernel general = Kernels.perRow(castValue);
        return call -> {
            Vector result = VectorCasts.tryCast(call);
            return result != null ? result : general.apply(call);
        };
    }
}
