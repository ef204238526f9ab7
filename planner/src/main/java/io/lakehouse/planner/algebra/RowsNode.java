package io.lakehouse.planner.algebra;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * Rows that are written out: VALUES, or the one row of no columns that a SELECT without FROM reads. A cell has its
 * column's type, and is any expression that holds no subquery and no correlated column.
 */
public final class RowsNode extends LeafNode {
    private final List<List<RexNode>> rows;

    public RowsNode(RelOptCluster cluster, RelDataType rowType, List<List<RexNode>> rows) {
        super(cluster, rowType);
        this.rows = List.copyOf(rows);
    }

    public List<List<RexNode>> rows() {
        return rows;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("type", rowType).item("rows", rows);
    }
}
