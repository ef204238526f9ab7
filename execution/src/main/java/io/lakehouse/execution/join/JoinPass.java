package io.lakehouse.execution.join;

import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.Slices;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Probes one table, and then gives those of its own rows that the kind of join asks for. */
final class JoinPass implements Operator {
    private final JoinSpec spec;
    private final JoinTable table;
    private final Operator probing;
    private boolean probed;

    /** The operator gives the output of probing the table. */
    JoinPass(JoinSpec spec, JoinTable table, Operator probing) {
        this.spec = spec;
        this.table = table;
        this.probing = probing;
    }

    /** A pass over a probe side that meets no other table. */
    static JoinPass streaming(JoinSpec spec, JoinTable table, Operator probe) {
        return new JoinPass(spec, table, new Probing(spec, table, probe));
    }

    @Override
    public @Nullable Stage nextStage() {
        if (probed) {
            return null;
        }
        Stage stage = probing.nextStage();
        probed = stage == null;
        if (probed && table.tracksMatches()) {
            probing.close();
            return Slices.stage(table.rows().size(), Batch.TARGET_SIZE, this::buildRows);
        }
        return stage;
    }

    private Batch buildRows(int from, int count) {
        boolean wanted = spec.kind() == JoinKind.RIGHT_SEMI;
        int[] rows = new int[count];
        int kept = 0;
        for (int row = from; row < from + count; row++) {
            rows[kept] = row;
            kept += table.isMatched(row) == wanted ? 1 : 0;
        }
        List<Vector> columns = new ArrayList<>();
        for (int output : spec.outputs()) {
            columns.add(
                    output < spec.probeWidth()
                            ? ConstantVector.of(spec.probeTypes().get(output), null, kept)
                            : table.gather(output - spec.probeWidth(), rows, kept));
        }
        return new Batch(columns, kept);
    }

    @Override
    public void close() {
        probing.close();
        table.close();
    }

    private record Probing(JoinSpec spec, JoinTable table, Operator input) implements Operator {
        @Override
        public @Nullable Stage nextStage() {
            Stage stage = input.nextStage();
            return stage == null ? null : stage.flatMap(() -> Probe.create(spec, table));
        }

        @Override
        public void close() {
            input.close();
        }
    }
}
