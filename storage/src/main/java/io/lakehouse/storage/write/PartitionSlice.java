package io.lakehouse.storage.write;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Rows;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a batch that belong to one partition, in ascending order. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
record PartitionSlice(List<@Nullable Object> partition, int[] rows) {
    /** Groups a batch by its partition values, in the order in which the partitions first appear. */
    static List<PartitionSlice> split(Batch values) {
        if (values.columns().isEmpty()) {
            return List.of(new PartitionSlice(List.of(), Rows.range(0, values.size())));
        }
        BytesVector keys = KeyEncoder.EXACT.encode(values);
        KeyTable distinct = new KeyTable();
        int[] groups = new int[values.size()];
        int[] sizes = new int[values.size()];
        for (int row = 0; row < groups.length; row++) {
            groups[row] = distinct.add(keys, row);
            sizes[groups[row]]++;
        }
        int[][] members = new int[distinct.size()][];
        Arrays.setAll(members, group -> new int[sizes[group]]);
        for (int row = groups.length - 1; row >= 0; row--) {
            members[groups[row]][--sizes[groups[row]]] = row;
        }
        return Arrays.stream(members)
                .map(rows -> new PartitionSlice(values.row(rows[0]), rows))
                .toList();
    }

    Batch of(Batch batch) {
        return rows.length == batch.size() ? batch : batch.gather(rows, rows.length);
    }
}
