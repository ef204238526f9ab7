package io.lakehouse.execution.function.kernel;

import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One place where a kernel is called, on one thread: the present batch's arguments, and what lasts between batches. */
public final class Invocation {
    private final DataType resultType;
    private final EvaluationContext context;
    private final boolean strict;
    private List<Vector> arguments = List.of();
    private int size;
    private long @Nullable [] validity;
    private @Nullable Object preparedKey;
    private @Nullable Object prepared;
    private final Map<Integer, Expansion> expansions = new HashMap<>();

    /** A constant repeated for every row. */
    private record Expansion(Vector single, Vector flat) {}

    private Invocation(DataType resultType, EvaluationContext context, boolean strict) {
        this.resultType = resultType;
        this.context = context;
        this.strict = strict;
    }

    /** An invocation that skips each row in which some argument is null. */
    public static Invocation strict(DataType resultType, EvaluationContext context) {
        return new Invocation(resultType, context, true);
    }

    /** An invocation that skips no row. */
    public static Invocation acceptingNulls(DataType resultType, EvaluationContext context) {
        return new Invocation(resultType, context, false);
    }

    /** Runs a kernel on arguments of {@code rowCount} rows, in any encoding. */
    public Vector invoke(Kernel kernel, List<Vector> newArguments, int rowCount) {
        arguments = newArguments.stream()
                .map(argument -> argument instanceof DictionaryVector ? argument.flatten() : argument)
                .toList();
        size = rowCount;
        validity = null;
        if (strict) {
            for (Vector argument : arguments) {
                validity = Bits.and(validity, argument.validity(), size);
            }
        }
        if (size == 0 || (validity != null && Bits.count(validity, size) == 0)) {
            return ConstantVector.of(resultType, null, size);
        }
        Vector result = kernel.apply(this);
        // Otherwise a long expression would keep a vector alive for each of its steps.
        arguments = List.of();
        return result;
    }

    public boolean isStrict() {
        return strict;
    }

    public DataType resultType() {
        return resultType;
    }

    public EvaluationContext context() {
        return context;
    }

    public ZoneId zone() {
        return context.zone();
    }

    public int size() {
        return size;
    }

    /** The rows that are not skipped; null if that is all of them. */
    public long @Nullable [] validity() {
        return validity;
    }

    public boolean skips(int row) {
        return validity != null && !Bits.get(validity, row);
    }

    public int argumentCount() {
        return arguments.size();
    }

    public DataType type(int index) {
        return arguments.get(index).type();
    }

    /** An argument, either flat or constant. */
    public Vector argument(int index) {
        return arguments.get(index);
    }

    public boolean isConstant(int index) {
        return arguments.get(index) instanceof ConstantVector;
    }

    /** A flat vector with the argument's values, which for a constant has just one row. See {@link #position}. */
    public Vector values(int index) {
        return arguments.get(index) instanceof ConstantVector constant ? constant.single() : arguments.get(index);
    }

    /** Where {@link #values} holds the value of a row. */
    public int position(int index, int row) {
        return isConstant(index) ? 0 : row;
    }

    /** An argument as a flat vector of at least {@link #size} rows. A constant is repeated once, not for each batch. */
    public Vector flat(int index) {
        if (!(arguments.get(index) instanceof ConstantVector constant)) {
            return arguments.get(index);
        }
        Expansion expansion = expansions.get(index);
        if (expansion == null
                || !expansion.single().equals(constant.single())
                || expansion.flat().size() < size) {
            SizeLimits.checkBatch(constant.single().retainedBytes() * size);
            expansion = new Expansion(constant.single(), constant.flatten());
            expansions.put(index, expansion);
        }
        return expansion.flat();
    }

    public int[] ints(int index) {
        return ((IntVector) flat(index)).values();
    }

    /** An argument of the int or long layout, as longs. */
    public long[] longs(int index) {
        if (flat(index) instanceof LongVector vector) {
            return vector.values();
        }
        int[] narrow = ints(index);
        long[] wide = new long[size];
        for (int row = 0; row < wide.length; row++) {
            wide[row] = narrow[row];
        }
        return wide;
    }

    public double[] doubles(int index) {
        return ((DoubleVector) flat(index)).values();
    }

    public BytesVector bytes(int index) {
        return (BytesVector) flat(index);
    }

    /** What {@code prepare} makes of a key, such as a compiled pattern. It is kept until the key changes. */
    public <K, T> T prepared(K key, Class<T> type, Function<K, T> prepare) {
        if (prepared == null || !key.equals(preparedKey)) {
            prepared = prepare.apply(key);
            preparedKey = key;
        }
        return type.cast(prepared);
    }

    public IntVector result(int[] values) {
        return new IntVector(resultType, size, values, validity);
    }

    public LongVector result(long[] values) {
        return new LongVector(resultType, size, values, validity);
    }

    public DoubleVector result(double[] values) {
        return new DoubleVector(resultType, size, values, validity);
    }

    public BooleanVector booleanResult(long[] bits) {
        return new BooleanVector(resultType, size, bits, validity);
    }
}
