package io.lakehouse.planner.analysis;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** One key of an ORDER BY. Nulls come last in either direction, unless NULLS FIRST is written. */
record SortItem(SqlNode value, boolean descending, boolean nullsFirst) {
    static SortItem of(SqlNode item) {
        SqlNode value = item;
        boolean nullsFirst = value.getKind() == SqlKind.NULLS_FIRST;
        if (nullsFirst || value.getKind() == SqlKind.NULLS_LAST) {
            value = ((SqlCall) value).operand(0);
        }
        boolean descending = value.getKind() == SqlKind.DESCENDING;
        return new SortItem(descending ? ((SqlCall) value).operand(0) : value, descending, nullsFirst);
    }

    RelFieldCollation onColumn(int column) {
        return new RelFieldCollation(
                column,
                descending ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
                nullsFirst ? RelFieldCollation.NullDirection.FIRST : RelFieldCollation.NullDirection.LAST);
    }

    RexFieldCollation onExpression(RexNode key) {
        return collation(key, descending, nullsFirst);
    }

    /** The same order, on the expression that the column holds. */
    static RexFieldCollation onExpression(RelFieldCollation order, List<RexNode> columns) {
        return collation(
                columns.get(order.getFieldIndex()),
                order.direction.isDescending(),
                order.nullDirection == RelFieldCollation.NullDirection.FIRST);
    }

    private static RexFieldCollation collation(RexNode key, boolean descending, boolean nullsFirst) {
        Set<SqlKind> flags = EnumSet.of(nullsFirst ? SqlKind.NULLS_FIRST : SqlKind.NULLS_LAST);
        if (descending) {
            flags.add(SqlKind.DESCENDING);
        }
        return new RexFieldCollation(key, flags);
    }
}
