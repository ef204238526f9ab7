package io.lakehouse.planner.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/**
 * Marks the query of a WITH item, and passes its rows on. Every mention of the item is this same instance, and all
 * must see the same rows. It may be correlated to the queries around the WITH.
 */
public final class CommonTableNode extends SingleRel {
    private final String name;
    private final int identity;

    public CommonTableNode(String name, int identity, RelNode input) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.name = name;
        this.identity = identity;
    }

    public String name() {
        return name;
    }

    /** Tells the items of one query apart, even after a rule has copied their nodes. */
    public int identity() {
        return identity;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new CommonTableNode(name, identity, sole(inputs));
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("name", name).item("identity", identity);
    }
}
