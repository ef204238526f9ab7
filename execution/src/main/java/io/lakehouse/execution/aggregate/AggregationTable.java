package io.lakehouse.execution.aggregate;

import io.lakehouse.execution.accumulator.Accumulator;
import io.lakehouse.execution.accumulator.RowsByGroup;
import io.lakehouse.execution.group.GroupTable;
import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Groups in memory, with the state of each measure. Not thread-safe, except that many threads may read. */
final class AggregationTable {
    /** Ordering a batch by group pays when this many measures share it, and groups have this many rows on average. */
    private static final int MIN_MEASURES_BY_GROUP = 3;

    private static final int MIN_ROWS_BY_GROUP = 64;

    private final Grouping grouping;
    private final GroupTable groups;
    private final List<Accumulator> accumulators;

    AggregationTable(Grouping grouping) {
        this.grouping = grouping;
        groups = new GroupTable(grouping.keyTypes());
        accumulators = grouping.measures().stream()
                .map(measure -> measure.accumulators().get())
                .toList();
    }

    int size() {
        return groups.size();
    }

    /** Makes sure that there are groups for these keys, and returns the group of each. */
    int[] addKeys(Batch keys) {
        int[] rowGroups = keys.columns().isEmpty() && size() == 1 ? new int[keys.size()] : groups.assign(keys);
        accumulators.forEach(accumulator -> accumulator.ensureGroups(size()));
        return rowGroups;
    }

    /** Adds rows of the pass's input, and returns the group of each. */
    int[] add(Batch batch) {
        int[] rowGroups = addKeys(batch.project(grouping.keys()));
        boolean fewGroups = size() > 1 && size() <= batch.size() / MIN_ROWS_BY_GROUP;
        RowsByGroup byGroup =
                fewGroups && accumulators.size() >= MIN_MEASURES_BY_GROUP ? RowsByGroup.of(rowGroups, size()) : null;
        Vector[] flat = new Vector[batch.columns().size()];
        for (int i = 0; i < accumulators.size(); i++) {
            Grouping.Measure measure = grouping.measures().get(i);
            Accumulator accumulator = accumulators.get(i);
            List<Vector> columns = new ArrayList<>();
            for (int column : measure.arguments()) {
                flat[column] = flat[column] == null ? batch.column(column).flatten() : flat[column];
                columns.add(flat[column]);
            }
            Batch arguments = new Batch(columns, batch.size());
            if (measure.readsState()) {
                accumulator.mergeSaved(rowGroups, arguments.column(0));
            } else if (measure.filter() != AggregateCall.NO_FILTER) {
                accumulator.addWhere(rowGroups, arguments, batch.column(measure.filter()));
            } else if (byGroup != null) {
                accumulator.addByGroup(byGroup, arguments);
            } else if (size() == 1) {
                accumulator.addToOnlyGroup(rowGroups, arguments);
            } else {
                accumulator.add(rowGroups, arguments);
            }
        }
        return rowGroups;
    }

    /** Adds what {@link #save} gave of another table of the same pass. */
    void merge(Batch saved) {
        int keyCount = grouping.keys().size();
        int[] rowGroups = addKeys(Batches.columns(saved, 0, keyCount));
        for (int i = 0; i < accumulators.size(); i++) {
            accumulators.get(i).mergeSaved(rowGroups, saved.column(keyCount + i));
        }
    }

    /** The keys and saved states of a range of groups. */
    Batch save(int from, int count) {
        return Batches.append(
                groups.keys(from, count),
                accumulators.stream()
                        .map(accumulator -> accumulator.save(from, count))
                        .toList());
    }

    /** The pass's output for a range of groups. */
    Batch read(int from, int count) {
        List<Vector> columns = new ArrayList<>();
        for (int i = 0; i < accumulators.size(); i++) {
            Accumulator accumulator = accumulators.get(i);
            columns.add(
                    grouping.measures().get(i).writesState()
                            ? accumulator.save(from, count)
                            : accumulator.result(from, count));
        }
        return Batches.append(groups.keys(from, count), columns);
    }

    /** How many groups to read at a time. */
    int batchRows() {
        return FlatSizes.batchRows(retainedBytes() / Math.max(1, size()));
    }

    long retainedBytes() {
        long bytes = groups.retainedBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }
}
