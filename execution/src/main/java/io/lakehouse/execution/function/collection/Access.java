package io.lakehouse.execution.function.collection;

import io.lakehouse.execution.function.comparison.NestedComparison;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The kernels that build arrays and rows and reach into arrays and maps, without boxing. */
final class Access {
    private Access() {}

    static Vector array(Invocation call) {
        long bytes = 0;
        for (int i = 0; i < call.argumentCount(); i++) {
            bytes += FlatSizes.of(call.argument(i));
        }
        SizeLimits.checkBatch(bytes);
        ListVector.Builder result = new ListVector.Builder(call.resultType(), call.size());
        for (int row = 0; row < call.size(); row++) {
            for (int i = 0; i < call.argumentCount(); i++) {
                result.elements().appendRow(call.argument(i), row);
            }
            result.endRow();
        }
        return result.build();
    }

    static Vector row(Invocation call) {
        List<Vector> fields = IntStream.range(0, call.argumentCount())
                .mapToObj(i -> call.flat(i).slice(0, call.size()))
                .toList();
        return new StructVector(call.resultType(), call.size(), fields, null);
    }

    static Vector cardinality(Invocation call) {
        ListVector lists = (ListVector) call.values(0);
        long[] lengths = new long[call.size()];
        for (int row = 0; row < lengths.length; row++) {
            lengths[row] = lists.length(call.position(0, row));
        }
        return call.result(lengths);
    }

    static Vector arrayElement(Invocation call) {
        ListVector arrays = (ListVector) call.values(0);
        long[] indexes = call.longs(1);
        int step = call.position(0, 1);
        int[] positions = new int[call.size()];
        long[] found = Bits.allClear(call.size());
        for (int row = 0; row < positions.length; row++) {
            int length = arrays.length(row * step);
            long index = indexes[row] < 0 ? length + indexes[row] : indexes[row] - 1;
            if (index >= 0 && index < length && !call.skips(row)) {
                positions[row] = arrays.offsets()[row * step] + (int) index;
                Bits.set(found, row);
            }
        }
        return pick(call, arrays.elements(), positions, found);
    }

    static Vector mapValue(Invocation call) {
        ListVector maps = (ListVector) call.values(0);
        List<Vector> entries = ((StructVector) maps.elements()).children();
        int[] positions = new int[call.size()];
        long[] found = Bits.allClear(call.size());
        for (int row = 0; row < positions.length; row++) {
            int map = call.position(0, row);
            for (int entry = maps.offsets()[map]; entry < maps.offsets()[map + 1] && !call.skips(row); entry++) {
                if (isSameKey(entries.get(0), entry, call.values(1), call.position(1, row))) {
                    positions[row] = entry;
                    Bits.set(found, row);
                    break;
                }
            }
        }
        return pick(call, entries.get(1), positions, found);
    }

    private static boolean isSameKey(Vector keys, int entry, Vector sought, int position) {
        if (keys.isNull(entry)) {
            return false;
        }
        if (keys instanceof BytesVector left
                && sought instanceof BytesVector right
                && keys.type().kind() != TypeKind.VARIANT) {
            return Arrays.equals(
                    left.data(),
                    left.offsets()[entry],
                    left.offsets()[entry + 1],
                    right.data(),
                    right.offsets()[position],
                    right.offsets()[position + 1]);
        }
        if (keys instanceof IntVector left && sought instanceof IntVector right) {
            return left.values()[entry] == right.values()[position];
        }
        if (keys instanceof LongVector left && sought instanceof LongVector right) {
            return left.values()[entry] == right.values()[position];
        }
        return Objects.equals(
                NestedComparison.key(keys.type(), keys.value(entry)),
                NestedComparison.key(keys.type(), sought.value(position)));
    }

    private static Vector pick(Invocation call, Vector source, int[] positions, long[] found) {
        int count = Bits.count(found, call.size());
        if (count == call.size()) {
            return source.gather(positions, count);
        }
        VectorBuilder result = VectorBuilder.create(call.resultType(), call.size());
        for (int row = 0; row < call.size(); row++) {
            if (Bits.get(found, row)) {
                result.appendRow(source, positions[row]);
            } else {
                result.appendNull();
            }
        }
        return result.build();
    }

    /** The keys or the values of maps, as arrays. */
    static Vector mapPart(Invocation call, int part) {
        ListVector maps = (ListVector) call.flat(0);
        Vector elements = ((StructVector) maps.elements()).children().get(part);
        return new ListVector(call.resultType(), call.size(), maps.offsets(), elements, call.validity());
    }
}
