package io.lakehouse.execution.function.lambda;

import io.lakehouse.execution.function.collection.MapFunctions;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.LambdaKernel;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The kernels of {@link LambdaFunctions}. */
final class LambdaKernels {
    private static final Set<ErrorCode> BAD_VALUES = Set.of(
            ErrorCode.DIVISION_BY_ZERO, ErrorCode.NUMERIC_OVERFLOW, ErrorCode.INVALID_CAST, ErrorCode.INVALID_ARGUMENT);

    private LambdaKernels() {}

    static Vector transform(Invocation call, List<LambdaKernel.Body> lambdas) {
        Elements elements = Elements.of(call, 0);
        return elements.replacedBy(call.resultType(), elements.map(lambdas.get(0)));
    }

    static Vector filter(Invocation call, List<LambdaKernel.Body> lambdas) {
        Elements elements = Elements.of(call, 0);
        return elements.keeping(call.resultType(), elements.map(lambdas.get(0)));
    }

    static Vector filterMap(Invocation call, List<LambdaKernel.Body> lambdas) {
        Elements entries = Elements.of(call, 0);
        return entries.keeping(call.resultType(), entries.mapEntries(lambdas.get(0)));
    }

    static Vector transformValues(Invocation call, List<LambdaKernel.Body> lambdas) {
        return transformEntries(call, lambdas.get(0), 1);
    }

    static Vector transformKeys(Invocation call, List<LambdaKernel.Body> lambdas) {
        Vector unchecked = transformEntries(call, lambdas.get(0), 0);
        return Invocation.strict(call.resultType(), call.context())
                .invoke(MapFunctions.FROM_ENTRIES, List.of(unchecked), call.size());
    }

    private static Vector transformEntries(Invocation call, LambdaKernel.Body lambda, int part) {
        Elements entries = Elements.of(call, 0);
        List<Vector> parts = new ArrayList<>(((StructVector) entries.values()).children());
        parts.set(part, entries.mapEntries(lambda));
        DataType type = call.resultType();
        return entries.replacedBy(type, new StructVector(type.elementType(), entries.owners().length, parts, null));
    }

    /** Gives {@code whenFound} if some element has the sought outcome, and else its opposite unless one is null. */
    static LambdaKernel search(boolean sought, boolean whenFound) {
        return (call, lambdas) -> {
            Elements elements = Elements.of(call, 0);
            BooleanVector outcomes = (BooleanVector) elements.map(lambdas.get(0));
            VectorBuilder result = VectorBuilder.create(DataType.BOOLEAN, call.size());
            for (int row = 0; row < call.size(); row++) {
                boolean found = false;
                boolean unknown = elements.isNull(row);
                for (int element = elements.offsets()[row]; element < elements.offsets()[row + 1]; element++) {
                    unknown |= outcomes.isNull(element);
                    found |= !outcomes.isNull(element) && outcomes.get(element) == sought;
                }
                result.appendValue((unknown && !found) ? null : found == whenFound);
            }
            return result.build();
        };
    }

    static Vector zipWith(Invocation call, List<LambdaKernel.Body> lambdas) {
        Elements left = Elements.of(call, 0);
        Elements right = Elements.of(call, 1);
        int[] offsets = new int[call.size() + 1];
        for (int row = 0; row < call.size(); row++) {
            boolean isNull = left.isNull(row) || right.isNull(row);
            offsets[row + 1] = offsets[row] + (isNull ? 0 : Math.max(left.length(row), right.length(row)));
        }
        int[] owners = new int[offsets[call.size()]];
        for (int row = 0; row < call.size(); row++) {
            Arrays.fill(owners, offsets[row], offsets[row + 1], row);
        }
        Vector results = lambdas.get(0).apply(List.of(padded(left, offsets), padded(right, offsets)), owners);
        return new ListVector(
                call.resultType(),
                call.size(),
                offsets,
                results,
                Bits.and(left.validity(), right.validity(), call.size()));
    }

    private static Vector padded(Elements elements, int[] offsets) {
        VectorBuilder padded = VectorBuilder.create(elements.values().type(), offsets[elements.rowCount()]);
        for (int row = 0; row < elements.rowCount(); row++) {
            int length = Math.min(elements.length(row), offsets[row + 1] - offsets[row]);
            padded.appendRange(elements.values(), elements.offsets()[row], length);
            while (padded.size() < offsets[row + 1]) {
                padded.appendNull();
            }
        }
        return padded.build();
    }

    /** Takes all rows through their first element, then their second, and so on. Rows leave as they run out. */
    static Vector reduce(Invocation call, List<LambdaKernel.Body> lambdas) {
        Elements elements = Elements.of(call, 0);
        int[] rows = IntStream.range(0, call.size())
                .filter(row -> !elements.isNull(row))
                .toArray();
        Vector states = call.argument(1).gather(rows, rows.length);
        VectorBuilder results = VectorBuilder.create(call.resultType(), call.size() + 1);
        // The rows whose array is null keep position 0.
        results.appendNull();
        int[] positions = new int[call.size()];
        for (int step = 0; rows.length > 0; step++) {
            int[] done = withLength(elements, rows, step, true);
            int[] doneRows = pick(rows, done, 0);
            for (int i = 0; i < doneRows.length; i++) {
                positions[doneRows[i]] = results.size() + i;
            }
            Vector finished = states.gather(done, done.length);
            results.appendAll(lambdas.size() > 1 ? lambdas.get(1).apply(List.of(finished), doneRows) : finished);

            int[] going = withLength(elements, rows, step, false);
            rows = pick(rows, going, 0);
            Vector next = elements.values().gather(pick(elements.offsets(), rows, step), rows.length);
            states = lambdas.get(0).apply(List.of(states.gather(going, going.length), next), rows);
        }
        return results.build().gather(positions, call.size());
    }

    /** The positions in {@code rows} of the arrays that have, or do not have, this length. */
    private static int[] withLength(Elements elements, int[] rows, int length, boolean equal) {
        return IntStream.range(0, rows.length)
                .filter(i -> (elements.length(rows[i]) == length) == equal)
                .toArray();
    }

    private static int[] pick(int[] values, int[] positions, int added) {
        return Arrays.stream(positions)
                .map(position -> values[position] + added)
                .toArray();
    }

    static Vector attempt(Invocation call, List<LambdaKernel.Body> lambdas) {
        VectorBuilder result = VectorBuilder.create(call.resultType(), call.size());
        attempt(lambdas.get(0), 0, call.size(), result);
        return result.build();
    }

    /** Halves a range that fails until it finds the rows that do. */
    private static void attempt(LambdaKernel.Body body, int from, int count, VectorBuilder result) {
        try {
            result.appendAll(body.apply(List.of(), Rows.range(from, count)));
        } catch (LakehouseException e) {
            if (!BAD_VALUES.contains(e.code())) {
                throw e;
            }
            if (count == 1) {
                result.appendNull();
            } else {
                attempt(body, from, count / 2, result);
                attempt(body, from + count / 2, count - count / 2, result);
            }
        }
    }
}
