package io.lakehouse.planner.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** A recursive WITH item: the rows of the left input, then those of the right, again and again until it adds none. */
public final class RecursionNode extends BiRel {
    private final WorkTableNode workTable;
    private final boolean all;

    public RecursionNode(RelNode seed, RelNode step, WorkTableNode workTable, boolean all) {
        super(seed.getCluster(), seed.getTraitSet(), seed, step);
        this.workTable = workTable;
        this.all = all;
    }

    /** The instance through which the right input reads the previous round. */
    public WorkTableNode workTable() {
        return workTable;
    }

    /** False for UNION, which drops the rows that were seen before. */
    public boolean all() {
        return all;
    }

    @Override
    protected RelDataType deriveRowType() {
        return workTable.getRowType();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new RecursionNode(inputs.get(0), inputs.get(1), workTable, all);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("all", all);
    }
}
