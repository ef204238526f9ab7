package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeySorter;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * Gives another function the rows of each group in order, and without duplicates if asked.
 *
 * @param argumentCount how many of the first columns the function takes
 * @param cancellation throws if the work should stop; one group may be as large as memory
 */
public record SortingFinisher(
        Supplier<Accumulator> function, int argumentCount, List<SortKey> order, boolean distinct, Runnable cancellation)
        implements Finisher {
    @Override
    public Vector finish(Batch rows, int[] offsets) {
        int groupCount = offsets.length - 1;
        int[] groups = new int[rows.size()];
        for (int group = 0; group < groupCount; group++) {
            Arrays.fill(groups, offsets[group], offsets[group + 1], group);
        }
        List<SortKey> keys =
                new ArrayList<>(List.of(SortKey.ascending(rows.columns().size())));
        keys.addAll(order);
        for (int column = 0; distinct && column < argumentCount; column++) {
            keys.add(SortKey.ascending(column));
        }
        Vector groupColumn = new IntVector(DataType.INTEGER, groups.length, groups, null);
        cancellation.run();
        BytesVector encoded = SortKey.encode(Batches.append(rows, List.of(groupColumn)), keys);
        int[] sorted = KeySorter.sort(encoded, cancellation);

        int count = 0;
        for (int i = 0; i < sorted.length; i++) {
            if (!distinct || count == 0 || KeyEncoder.compare(encoded, sorted[count - 1], encoded, sorted[i]) != 0) {
                groups[count] = groups[i];
                sorted[count++] = sorted[i];
            }
        }
        Accumulator accumulator = function.get();
        accumulator.ensureGroups(groupCount);
        Batch arguments = Batches.columns(rows, 0, argumentCount);
        for (int from = 0; from < count; from += Batch.TARGET_SIZE) {
            cancellation.run();
            int to = Math.min(count, from + Batch.TARGET_SIZE);
            accumulator.add(
                    Arrays.copyOfRange(groups, from, to),
                    arguments.gather(Arrays.copyOfRange(sorted, from, to), to - from));
        }
        return accumulator.result(0, groupCount);
    }
}
