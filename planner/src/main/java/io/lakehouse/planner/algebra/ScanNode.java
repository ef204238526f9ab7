package io.lakehouse.planner.algebra;

import io.lakehouse.storage.type.Field;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelWriter;

/** Reads a table. Each mention of a table in a query is a node of its own. */
public final class ScanNode extends LeafNode {
    private final int slot;
    private final List<Field> fields;

    public ScanNode(RelOptCluster cluster, int slot, List<Field> fields) {
        super(cluster, TypeFactory.INSTANCE.row(fields));
        this.slot = slot;
        this.fields = List.copyOf(fields);
    }

    /** The table's position among those that the query reads. */
    public int slot() {
        return slot;
    }

    /** The visible columns and then the hidden ones, as the snapshot describes them. */
    public List<Field> fields() {
        return fields;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("slot", slot);
    }
}
