package io.lakehouse.execution.evaluation;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs a kernel: once for the batch if all arguments are constant, and once per entry if one is a dictionary. */
final class KernelNode extends Node {
    /** Results for larger dictionaries are not kept, since no memory is reserved for them. */
    private static final int MAX_DICTIONARY_SIZE = 1 << 17;

    private final Expression source;
    private final Kernel kernel;
    private final Invocation invocation;
    private final List<Node> operands;
    private final boolean isVolatile;
    /** The position of the only operand that is not constant, or -1. */
    private final int varyingOperand;

    private @Nullable Vector dictionary;
    private @Nullable Vector dictionaryResult;
    private boolean dictionaryFails;
    private long rowsSeen;

    KernelNode(Expression source, Kernel kernel, Invocation invocation, List<Node> operands) {
        super(Expressions.canFailItself(source) || anyCanFail(operands));
        this.source = source;
        this.kernel = kernel;
        this.invocation = invocation;
        this.operands = operands;
        this.isVolatile = Expressions.ownDeterminism(source) == Determinism.VOLATILE;
        int[] varying = IntStream.range(0, operands.size())
                .filter(i -> !operands.get(i).isConstant())
                .toArray();
        this.varyingOperand = varying.length == 1 && !isVolatile ? varying[0] : -1;
    }

    @Override
    Vector compute(Frame frame) {
        List<Vector> arguments = new ArrayList<>(operands.size());
        boolean allConstant = !isVolatile && frame.size() > 0;
        for (Node operand : operands) {
            Vector argument = frame.value(operand);
            arguments.add(argument);
            allConstant &= argument instanceof ConstantVector;
        }
        if (allConstant) {
            return new ConstantVector(invoke(resized(arguments, 1), 1), frame.size());
        }
        if (varyingOperand >= 0
                && arguments.get(varyingOperand) instanceof DictionaryVector encoded
                && (invocation.isStrict() || encoded.validity() == null)) {
            Vector entries = resultForEntries(encoded, arguments);
            if (entries != null) {
                return DictionaryVector.of(frame.size(), encoded.codes(), entries, encoded.validity());
            }
        }
        return invoke(arguments, frame.size());
    }

    /**
     * The result for each entry, or null to work on the rows. Entries are computed once as many rows as there are
     * entries have used the dictionary, so a large dictionary that few rows use at most doubles the work.
     */
    private @Nullable Vector resultForEntries(DictionaryVector encoded, List<Vector> arguments) {
        Vector entries = encoded.dictionary();
        if (!entries.equals(dictionary)) {
            dictionary = entries;
            dictionaryResult = null;
            dictionaryFails = false;
            rowsSeen = 0;
        }
        rowsSeen += encoded.size();
        if (dictionaryResult == null && !dictionaryFails && entries.size() <= Math.min(rowsSeen, MAX_DICTIONARY_SIZE)) {
            List<Vector> entryArguments = resized(arguments, entries.size());
            entryArguments.set(varyingOperand, entries);
            try {
                dictionaryResult = invoke(entryArguments, entries.size()).flatten();
            } catch (LakehouseException e) {
                // Perhaps no row uses the bad entry. If one does, it fails again among the rows.
                dictionaryFails = true;
            }
        }
        return dictionaryResult;
    }

    private static List<Vector> resized(List<Vector> arguments, int size) {
        List<Vector> result = new ArrayList<>(arguments);
        result.replaceAll(argument -> argument instanceof ConstantVector ? argument.slice(0, size) : argument);
        return result;
    }

    private Vector invoke(List<Vector> arguments, int size) {
        try {
            return invocation.invoke(kernel, arguments, size);
        } catch (ArithmeticException | DateTimeException e) {
            String name = source instanceof Expression.Call call ? call.name() : "CAST";
            throw new LakehouseException(
                    ErrorCode.NUMERIC_OVERFLOW,
                    "Overflow: the result of '" + name + "' is out of range for " + source.type(),
                    e);
        }
    }
}
