package io.lakehouse.planner.optimizer.calcite;

import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** Hides a relation from Calcite's planner, which would otherwise copy it, or merge it with one that looks the same. */
final class Boundary extends AbstractRelNode {
    private final RelNode hidden;

    Boundary(RelNode hidden) {
        super(hidden.getCluster(), hidden.getTraitSet());
        this.hidden = hidden;
        this.rowType = hidden.getRowType();
    }

    RelNode hidden() {
        return hidden;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("id", id);
    }
}
