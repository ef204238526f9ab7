package io.lakehouse.execution.accumulator;

import io.lakehouse.execution.group.GroupTable;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** The finishers that put a group's values together. Each gives null for a group without values. */
public final class Gatherers {
    private Gatherers() {}

    /** An array of the values, nulls included. */
    public static Finisher toArray(DataType arrayType) {
        return (rows, offsets) ->
                new ListVector(arrayType, offsets.length - 1, offsets, rows.column(0), nonEmpty(offsets));
    }

    /** The strings that are not null, each but the first after its row's separator, or a default one. */
    public static Finisher joining(String defaultSeparator) {
        return (rows, offsets) -> {
            BytesVector values = (BytesVector) rows.column(0);
            Vector given = rows.columns().size() > 1
                    ? rows.column(1)
                    : ConstantVector.of(DataType.VARCHAR, defaultSeparator, rows.size());
            BytesVector separators = (BytesVector) given.flatten();
            int groupCount = offsets.length - 1;
            byte[] data = new byte
                    [Batches.arrayLength(
                            (long) values.offsets()[rows.size()] + separators.offsets()[rows.size()])];
            int[] ends = new int[groupCount + 1];
            long[] validity = Bits.allClear(groupCount);
            int end = 0;
            for (int group = 0; group < groupCount; group++) {
                for (int row = offsets[group]; row < offsets[group + 1]; row++) {
                    if (!values.isNull(row)) {
                        end = Bits.get(validity, group) && !separators.isNull(row)
                                ? copy(separators, row, data, end)
                                : end;
                        end = copy(values, row, data, end);
                        Bits.set(validity, group);
                    }
                }
                ends[group + 1] = end;
            }
            return new BytesVector(DataType.VARCHAR, groupCount, ends, data, validity);
        };
    }

    private static int copy(BytesVector source, int row, byte[] target, int position) {
        System.arraycopy(source.data(), source.offsets()[row], target, position, source.length(row));
        return position + source.length(row);
    }

    /**
     * A map of the keys that are not null, in the order in which they first came. A key's value is that of its first
     * row, or, if the rows have only keys, the number of its rows.
     */
    public static Finisher toMap(DataType mapType) {
        return (rows, offsets) -> {
            Vector keys = rows.column(0);
            int[] groups = new int[rows.size()];
            for (int group = 0; group + 1 < offsets.length; group++) {
                Arrays.fill(groups, offsets[group], offsets[group + 1], group);
            }
            GroupTable table = new GroupTable(List.of(DataType.INTEGER, mapType.childType(0)));
            int[] entries = table.assign(Batch.of(new IntVector(DataType.INTEGER, groups.length, groups, null), keys));
            long[] rowCounts = new long[table.size()];
            int[] firstRows = new int[table.size()];
            int[] keptEntries = new int[table.size()];
            int[] mapOffsets = new int[offsets.length];
            int count = 0;
            for (int group = 0; group + 1 < offsets.length; group++) {
                for (int row = offsets[group]; row < offsets[group + 1]; row++) {
                    if (!keys.isNull(row) && rowCounts[entries[row]]++ == 0) {
                        keptEntries[count] = entries[row];
                        firstRows[count++] = row;
                    }
                }
                mapOffsets[group + 1] = count;
            }
            Vector values = rows.columns().size() > 1
                    ? rows.column(1).gather(firstRows, count)
                    : new LongVector(DataType.BIGINT, rowCounts.length, rowCounts, null).gather(keptEntries, count);
            Vector pairs = new StructVector(
                    mapType.elementType(), count, List.of(keys.gather(firstRows, count), values), null);
            return new ListVector(mapType, offsets.length - 1, mapOffsets, pairs, nonEmpty(mapOffsets));
        };
    }

    private static long[] nonEmpty(int[] offsets) {
        long[] validity = Bits.allClear(offsets.length - 1);
        for (int group = 0; group + 1 < offsets.length; group++) {
            if (offsets[group + 1] > offsets[group]) {
                Bits.set(validity, group);
            }
        }
        return validity;
    }
}
