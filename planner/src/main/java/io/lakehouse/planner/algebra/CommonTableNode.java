package io.lakehouse.planner.algebra;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/**
 * Marks the query of a WITH item, and passes its rows on. Every mention of the item is this same instance, and all
 * must see the same rows. It may be correlated to the queries around the WITH.
 */
public final class CommonTableNode extends SingleRel {
    private final String name;

    public CommonTableNode(String name, RelNode input) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.name = name;
    }

    public String name() {
        return name;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("name", name);
    }
}
