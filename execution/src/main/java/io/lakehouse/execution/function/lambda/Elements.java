package io.lakehouse.execution.function.lambda;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.LambdaKernel;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a batch of arrays or maps, with none for a null one.
 *
 * @param offsets where each row's elements start, from 0
 * @param owners the row of each element
 */
record Elements(Vector values, int[] offsets, int[] owners, long @Nullable [] validity) {
    static Elements of(Invocation call, int argument) {
        ListVector lists =
                (ListVector) call.flat(argument).slice(0, call.size()).flatten();
        int[] offsets = new int[lists.size() + 1];
        for (int row = 0; row < lists.size(); row++) {
            offsets[row + 1] = offsets[row] + (lists.isNull(row) ? 0 : lists.length(row));
        }
        int[] owners = new int[offsets[lists.size()]];
        int[] positions = new int[owners.length];
        for (int row = 0; row < lists.size(); row++) {
            for (int element = offsets[row]; element < offsets[row + 1]; element++) {
                owners[element] = row;
                positions[element] = lists.offsets()[row] + element - offsets[row];
            }
        }
        return new Elements(
                lists.elements().gather(positions, positions.length).flatten(), offsets, owners, lists.validity());
    }

    int rowCount() {
        return offsets.length - 1;
    }

    int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    boolean isNull(int row) {
        return validity != null && !Bits.get(validity, row);
    }

    /** The lambda's result for each element of an array. */
    Vector map(LambdaKernel.Body lambda) {
        return lambda.apply(List.of(values), owners);
    }

    /** The lambda's result for each key and value of a map. */
    Vector mapEntries(LambdaKernel.Body lambda) {
        return lambda.apply(((StructVector) values).children(), owners);
    }

    /** Lists of the same lengths with other elements. */
    ListVector replacedBy(DataType type, Vector elements) {
        return new ListVector(type, rowCount(), offsets, elements, validity);
    }

    /** The lists without the elements whose outcome is not TRUE. */
    ListVector keeping(DataType type, Vector outcomes) {
        BooleanVector passes = (BooleanVector) outcomes;
        int[] kept = new int[owners.length];
        int[] keptOffsets = new int[offsets.length];
        int count = 0;
        for (int row = 0; row < rowCount(); row++) {
            for (int element = offsets[row]; element < offsets[row + 1]; element++) {
                if (!passes.isNull(element) && passes.get(element)) {
                    kept[count++] = element;
                }
            }
            keptOffsets[row + 1] = count;
        }
        return new ListVector(type, rowCount(), keptOffsets, values.gather(kept, count), validity);
    }
}
