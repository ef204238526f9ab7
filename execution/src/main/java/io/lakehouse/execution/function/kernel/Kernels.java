package io.lakehouse.execution.function.kernel;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** Common kernels, and the errors that kernels raise. */
public final class Kernels {
    /** Gives its first argument the result type, which must have the same layout. */
    public static final Kernel RELABEL = call -> relabel(call.values(0), call);

    private static final int MAX_QUOTED_LENGTH = 100;

    private Kernels() {}

    /** Computes one row's result, boxed as its type says. */
    @FunctionalInterface
    public interface RowFunction {
        @Nullable
        Object apply(Row row);
    }

    /**
     * A kernel that works a row at a time, within the {@link SizeLimits}. It suits functions whose own work outweighs a
     * call and a box per row; operators and the most common functions have loops of their own.
     */
    public static Kernel perRow(RowFunction function) {
        return call -> {
            VectorBuilder result = VectorBuilder.create(call.resultType(), call.size());
            Row arguments = new Row(call);
            long batchBytes = 0;
            for (int row = 0; row < call.size(); row++) {
                arguments.moveTo(row);
                Object value = call.skips(row) ? null : function.apply(arguments);
                batchBytes += SizeLimits.checkedSize(value);
                SizeLimits.checkBatch(batchBytes);
                result.appendValue(value);
            }
            return result.build();
        };
    }

    private static Vector relabel(Vector values, Invocation call) {
        DataType type = call.resultType();
        Vector result = switch (type.layout()) {
            case INT -> new IntVector(type, values.size(), ((IntVector) values).values(), values.validity());
            case LONG -> new LongVector(type, values.size(), ((LongVector) values).values(), values.validity());
            case DOUBLE -> new DoubleVector(type, values.size(), ((DoubleVector) values).values(), values.validity());
            case BYTES -> {
                BytesVector bytes = (BytesVector) values;
                yield new BytesVector(type, values.size(), bytes.offsets(), bytes.data(), values.validity());
            }
            case LIST -> {
                ListVector lists = (ListVector) values;
                yield new ListVector(type, values.size(), lists.offsets(), lists.elements(), values.validity());
            }
            case BOOLEAN, WIDE_DECIMAL, STRUCT -> values;
        };
        return call.isConstant(0) ? new ConstantVector(result, call.size()) : result;
    }

    public static LakehouseException invalid(String message) {
        return new LakehouseException(ErrorCode.INVALID_ARGUMENT, message);
    }

    public static LakehouseException divisionByZero() {
        return new LakehouseException(ErrorCode.DIVISION_BY_ZERO, "Division by zero");
    }

    /** A user's value, cut short if it would swamp a message. */
    public static String abbreviate(String text) {
        return text.length() <= MAX_QUOTED_LENGTH ? text : text.substring(0, MAX_QUOTED_LENGTH) + "...";
    }
}
