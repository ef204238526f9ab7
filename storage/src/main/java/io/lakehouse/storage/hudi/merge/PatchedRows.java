package io.lakehouse.storage.hudi.merge;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.hudi.config.StoredNames;
import io.lakehouse.storage.hudi.log.LogBlock;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Puts together the rows that partial updates have changed. */
final class PatchedRows {
    private PatchedRows() {}

    static Batch read(
            ObjectStore store,
            MergePlan plan,
            List<MergePlan.Patch> patches,
            Optional<GroupFile> base,
            List<Field> columns) {
        BitSet records = new BitSet();
        BitSet positions = new BitSet();
        for (MergePlan.Patch patch : patches) {
            Arrays.stream(patch.layers()).forEach(records::set);
            if (patch.basePosition() >= 0) {
                positions.set(Math.toIntExact(patch.basePosition()));
            }
        }
        // All the sources go into one batch: the log records in order, then the base rows.
        BatchBuilder gathered = new BatchBuilder(new Schema(columns).types(), records.cardinality());
        List<BitSet> lacking = columns.stream().map(column -> new BitSet()).toList();
        for (int i = 0; i < plan.blocks().size(); i++) {
            LogBlock block = plan.blocks().get(i);
            int from = plan.blockStarts()[i];
            int to = plan.blockStarts()[i + 1];
            if (!records.get(from, to).isEmpty()) {
                new ChosenRows(block.read(store, columns, StoredNames.UNCHANGED), records, from).drainTo(gathered);
                Schema stored = block.schema();
                for (int column = 0; column < columns.size(); column++) {
                    lacking.get(column)
                            .set(
                                    from,
                                    to,
                                    block.isPartial()
                                            && stored.indexOf(
                                                            columns.get(column).name())
                                                    < 0);
                }
            }
        }
        if (!positions.isEmpty()) {
            try (DataFileReader file = base.orElseThrow().openBase(store)) {
                new ChosenRows(file.readAll(columns), positions, 0).drainTo(gathered);
            }
        }
        Batch sources = gathered.build();
        int[] recordNumbers = records.stream().toArray();
        int[] basePositions = positions.stream().toArray();
        List<Vector> result = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            BitSet lacksColumn = lacking.get(column);
            int[] rows = patches.stream()
                    .mapToInt(patch -> sourceRow(patch, lacksColumn, recordNumbers, basePositions))
                    .toArray();
            result.add(sources.column(column).gather(rows, rows.length));
        }
        return new Batch(result, patches.size());
    }

    private static int sourceRow(MergePlan.Patch patch, BitSet lacksColumn, int[] recordNumbers, int[] basePositions) {
        for (int record : patch.layers()) {
            if (!lacksColumn.get(record)) {
                return Arrays.binarySearch(recordNumbers, record);
            }
        }
        // With nothing beneath it, the partial record's own null serves.
        return patch.basePosition() < 0
                ? Arrays.binarySearch(recordNumbers, patch.layers()[0])
                : recordNumbers.length + Arrays.binarySearch(basePositions, (int) patch.basePosition());
    }
}
