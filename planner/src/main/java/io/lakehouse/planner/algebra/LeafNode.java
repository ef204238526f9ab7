package io.lakehouse.planner.algebra;

import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.type.RelDataType;

/** A relation of ours that has no inputs. */
abstract class LeafNode extends AbstractRelNode {
    LeafNode(RelOptCluster cluster, RelDataType rowType) {
        super(cluster, cluster.traitSet());
        this.rowType = rowType;
    }
}
