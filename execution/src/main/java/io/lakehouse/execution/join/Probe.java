package io.lakehouse.execution.join;

import io.lakehouse.execution.evaluation.Selector;
import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.pipeline.Transform;
import io.lakehouse.execution.plan.JoinKey;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins one lane's batches with a table. */
abstract class Probe implements Transform {
    // What is known of a probe row. It starts as 0: no match so far.
    static final byte UNKNOWN = 1;
    static final byte MATCHED = 2;

    final JoinSpec spec;
    final JoinTable table;
    private final @Nullable Selector residual;

    Batch batch = Stage.NO_ROWS;
    byte[] outcomes = new byte[0];
    /** Whether no other table is to come, so that the outcomes are final. */
    boolean last;

    /** For each probe row, its next candidate. */
    int[] candidates = new int[0];
    /** Pairs of rows. There is room for a batch of them, and for each probe row once more. */
    int[] probeRows = new int[0];

    int[] buildRows = new int[0];
    private int[] selected = new int[0];
    /** How many pairs to take at a time. */
    int maxPairs;

    Probe(JoinSpec spec, JoinTable table) {
        this.spec = spec;
        this.table = table;
        this.residual = spec.residual().isAlwaysTrue() ? null : spec.residual().newSelector();
    }

    static Probe create(JoinSpec spec, JoinTable table) {
        return spec.kind().testsLeftRows() ? new ExistenceProbe(spec, table) : new PairProbe(spec, table);
    }

    @Override
    public final void start(Batch input) {
        start(input, new byte[input.size()], true);
    }

    /** Starts on a batch whose outcomes with earlier tables are given, and are updated in place. */
    final void start(Batch input, byte[] earlierOutcomes, boolean lastTable) {
        batch = input;
        outcomes = earlierOutcomes;
        last = lastTable;
        boolean repeatsProbeRows = table.index().next() != null;
        maxPairs = FlatSizes.batchRows(table.widestRow() + (repeatsProbeRows ? FlatSizes.widestRow(input) : 0));
        maxPairs = (int) Math.min(
                maxPairs, (long) input.size() * Math.max(1, table.rows().size()));
        if (candidates.length < input.size() || probeRows.length < maxPairs + input.size()) {
            candidates = new int[input.size()];
            probeRows = new int[maxPairs + input.size()];
            buildRows = new int[probeRows.length];
            selected = new int[probeRows.length];
        }
        begin();
    }

    abstract void begin();

    /** Keeps the pairs that agree on the keys which their index has not compared, and returns their number. */
    final int keepEqualKeys(KeyIndex index, int count) {
        int kept = count;
        for (JoinKey key : index.uncheckedKeys()) {
            kept = PairEquality.keepNotDistinct(
                    batch.column(key.left()), probeRows, table.rows().column(key.right()), buildRows, kept);
        }
        return kept;
    }

    /** Keeps the pairs for which the residual is TRUE, and returns their number. */
    final int keepResidual(int count) {
        if (residual == null || count == 0) {
            return count;
        }
        List<Vector> columns = new ArrayList<>();
        for (int column : spec.residual().columns()) {
            columns.add(
                    column < spec.probeWidth()
                            ? batch.column(column).gather(probeRows, count)
                            : table.gather(column - spec.probeWidth(), buildRows, count));
        }
        int kept = residual.select(new Batch(columns, count), selected);
        for (int i = 0; i < kept; i++) {
            probeRows[i] = probeRows[selected[i]];
            buildRows[i] = buildRows[selected[i]];
        }
        return kept;
    }
}
