package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;

/** The most frequent of sorted values that are not null; of several, the first. */
public record Mode() implements Finisher {
    @Override
    public Vector finish(Batch rows, int[] offsets) {
        Vector values = rows.column(0);
        BytesVector keys = KeyEncoder.SQL.comparable(values);
        int[] modes = new int[offsets.length - 1];
        for (int group = 0; group < modes.length; group++) {
            modes[group] = Batches.NO_ROW;
            int longestRun = 0;
            int first = offsets[group];
            for (int row = first; row < offsets[group + 1] && !values.isNull(row); row++) {
                first = KeyEncoder.compare(keys, first, keys, row) == 0 ? first : row;
                if (row - first >= longestRun) {
                    modes[group] = first;
                    longestRun = row - first + 1;
                }
            }
        }
        return Batches.gatherOrNull(values, modes, modes.length);
    }
}
