package io.lakehouse.planner.algebra;

import io.lakehouse.storage.type.DataType;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;

/** One BIGINT column that counts from start to stop, both included. The three are uncorrelated BIGINT expressions. */
public final class SeriesNode extends LeafNode {
    private final RexNode start;
    private final RexNode stop;
    private final RexNode step;

    public SeriesNode(RelOptCluster cluster, RexNode start, RexNode stop, RexNode step) {
        super(cluster, TypeFactory.INSTANCE.rowOfTypes(List.of(TypeFactory.INSTANCE.required(DataType.BIGINT))));
        this.start = start;
        this.stop = stop;
        this.step = step;
    }

    public RexNode start() {
        return start;
    }

    public RexNode stop() {
        return stop;
    }

    public RexNode step() {
        return step;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("start", start).item("stop", stop).item("step", step);
    }
}
