package io.lakehouse.planner.algebra;

import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** Inside the step of a {@link RecursionNode}: the rows that the previous round added. */
public final class WorkTableNode extends LeafNode {
    public WorkTableNode(RelOptCluster cluster, RelDataType rowType) {
        super(cluster, rowType);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("id", id);
    }
}
