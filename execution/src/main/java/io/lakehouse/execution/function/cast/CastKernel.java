package io.lakehouse.execution.function.cast;

import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import java.util.stream.IntStream;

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
            if (call.type(0).kind().isNested() && TypeRules.castNeverFails(call.type(0), call.resultType())) {
                return castParts(call);
            }
            Vector result = VectorCasts.tryCast(call);
            return result != null ? result : general.apply(call);
        };
    }

    /** Casts the vectors within a nested one. They may hold values that belong to no row, so the cast must not fail. */
    private static Vector castParts(Invocation call) {
        DataType type = call.resultType();
        if (call.flat(0) instanceof ListVector lists) {
            Vector elements = castPart(lists.elements(), type.elementType(), call);
            return new ListVector(type, call.size(), lists.offsets(), elements, call.validity());
        }
        List<Vector> fields = ((StructVector) call.flat(0)).children();
        List<Vector> cast = IntStream.range(0, fields.size())
                .mapToObj(i -> castPart(fields.get(i), type.childType(i), call))
                .toList();
        return new StructVector(type, call.size(), cast, call.validity());
    }

    private static Vector castPart(Vector part, DataType type, Invocation call) {
        return part.type().equals(type)
                ? part
                : Invocation.strict(type, call.context()).invoke(CAST, List.of(part), part.size());
    }
}
