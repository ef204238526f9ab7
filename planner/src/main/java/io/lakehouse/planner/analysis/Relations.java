package io.lakehouse.planner.analysis;

import com.google.common.collect.ImmutableSet;
import io.lakehouse.planner.algebra.RowsNode;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Makes Calcite's relational nodes exactly as asked, which its RelBuilder and factory methods would not. */
final class Relations {
    private Relations() {}

    /** One row of no columns. */
    static RelNode oneRow(Analysis analysis) {
        return new RowsNode(analysis.cluster(), TypeFactory.INSTANCE.row(List.of()), List.of(List.of()));
    }

    /** A reference to each column, in a list that may be changed. */
    static List<RexNode> columns(RelNode relation) {
        List<RexNode> columns = new ArrayList<>();
        for (int i = 0; i < relation.getRowType().getFieldCount(); i++) {
            columns.add(RexInputRef.of(i, relation.getRowType()));
        }
        return columns;
    }

    static RexNode lastColumn(RelNode relation) {
        return RexInputRef.of(relation.getRowType().getFieldCount() - 1, relation.getRowType());
    }

    static RelDataType rowType(List<RexNode> expressions) {
        return TypeFactory.INSTANCE.rowOfTypes(RexUtil.types(expressions));
    }

    static RelNode project(RelNode input, List<RexNode> expressions) {
        return project(input, expressions, Set.of());
    }

    static RelNode project(RelNode input, List<RexNode> expressions, Set<CorrelationId> variables) {
        if (RexUtil.isIdentity(expressions, input.getRowType())) {
            return input;
        }
        return new LogicalProject(
                input.getCluster(),
                input.getTraitSet(),
                List.of(),
                input,
                expressions,
                rowType(expressions),
                variables);
    }

    static RelNode firstColumns(RelNode input, int count) {
        return project(input, columns(input).subList(0, count));
    }

    static RelNode cast(RelNode input, List<DataType> types, Scalars scalars, SqlNode place) {
        return project(input, scalars.castAll(columns(input), types, place));
    }

    static RelNode filter(RelNode input, RexNode condition, Set<CorrelationId> variables) {
        if (condition.equals(Scalars.TRUE)) {
            return input;
        }
        return new LogicalFilter(
                input.getCluster(), input.getTraitSet(), input, condition, ImmutableSet.copyOf(variables));
    }

    static RelNode distinct(RelNode input) {
        ImmutableBitSet all = ImmutableBitSet.range(input.getRowType().getFieldCount());
        return LogicalAggregate.create(input, List.of(), all, null, List.of());
    }
}
