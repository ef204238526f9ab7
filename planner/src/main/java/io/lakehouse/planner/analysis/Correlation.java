package io.lakehouse.planner.analysis;

import com.google.common.collect.ImmutableSet;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.storage.error.LakehouseException;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The variable through which subqueries read the input row of one relational node. It is made on first use. */
final class Correlation {
    private final RelDataType rowType;
    private final Analysis analysis;
    private final IntUnaryOperator positions;
    private final BitSet used = new BitSet();
    private @Nullable CorrelationId id;
    private @Nullable Supplier<LakehouseException> firstUse;

    /**
     * A variable over a grouped row.
     *
     * @param positions where a column of the FROM clause is in that row, or -1 if it is not grouped by
     */
    Correlation(RelDataType rowType, Analysis analysis, IntUnaryOperator positions) {
        this.rowType = rowType;
        this.analysis = analysis;
        this.positions = positions;
    }

    static Correlation over(RelDataType rowType, Analysis analysis) {
        return new Correlation(rowType, analysis, IntUnaryOperator.identity());
    }

    RexNode reference(Namespace.Column column, SqlNode place) {
        int position = positions.applyAsInt(column.index());
        if (position < 0) {
            throw Aggregation.notGrouped(column.name(), place);
        }
        if (firstUse == null) {
            firstUse = () -> Aggregation.notGrouped(column.name(), place);
        }
        return reference(position);
    }

    RexNode reference(int position) {
        return reference(rowType, position);
    }

    /** For a grouped row, which grows as its aggregates are found. */
    RexNode reference(RelDataType row, int position) {
        if (id == null) {
            id = analysis.cluster().createCorrel();
        }
        used.set(position);
        return RexTranslator.BUILDER.makeFieldAccess(RexTranslator.BUILDER.makeCorrel(row, id), position);
    }

    /** For a query that turns out to be aggregated with no GROUP BY, and so has no column left to read. */
    void requireUnused() {
        if (firstUse != null) {
            throw firstUse.get();
        }
    }

    boolean isUsed() {
        return id != null;
    }

    /** What the node must declare: the variable, or nothing if it was never used. */
    ImmutableSet<CorrelationId> variables() {
        return id == null ? ImmutableSet.of() : ImmutableSet.of(id);
    }

    ImmutableBitSet usedColumns() {
        return ImmutableBitSet.fromBitSet(used);
    }
}
