package io.lakehouse.planner.algebra;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Repeats each input row once for each element of its collections, which are walked side by side; the shorter ones
 * are padded with nulls. The input's columns are followed by one for each array (a struct stays one column), two for
 * each map, and the BIGINT position from 1 if ordinality is asked for.
 */
public final class UnnestNode extends SingleRel {
    private final List<Integer> collections;
    private final boolean withOrdinality;

    public UnnestNode(RelNode input, List<Integer> collections, boolean withOrdinality) {
        super(input.getCluster(), input.getTraitSet(), input);
        this.collections = List.copyOf(collections);
        this.withOrdinality = withOrdinality;
    }

    /** The positions of the input's columns that hold the arrays and maps. */
    public List<Integer> collections() {
        return collections;
    }

    public boolean withOrdinality() {
        return withOrdinality;
    }

    @Override
    protected RelDataType deriveRowType() {
        List<RelDataType> types = new ArrayList<>(RelOptUtil.getFieldTypeList(input.getRowType()));
        for (int column : collections) {
            for (Field part : TypeFactory.toDataType(types.get(column)).children()) {
                types.add(TypeFactory.INSTANCE.nullable(part.type()));
            }
        }
        if (withOrdinality) {
            types.add(TypeFactory.INSTANCE.required(DataType.BIGINT));
        }
        return TypeFactory.INSTANCE.rowOfTypes(types);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new UnnestNode(sole(inputs), collections, withOrdinality);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("collections", collections).item("ordinality", withOrdinality);
    }
}
