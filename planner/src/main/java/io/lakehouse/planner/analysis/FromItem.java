package io.lakehouse.planner.analysis;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A FROM item without its wrappers: what it reads, whether it was marked LATERAL, and its alias with any columns. */
record FromItem(SqlNode node, boolean lateral, @Nullable String alias, List<String> columnNames) {
    static FromItem of(SqlNode item) {
        SqlNode node = item;
        List<String> names = List.of();
        if (node.getKind() == SqlKind.AS) {
            List<SqlNode> operands = ((SqlCall) node).getOperandList();
            names = SqlIdentifier.simpleNames(operands.subList(1, operands.size()));
            node = operands.get(0);
        }
        boolean lateral = node.getKind() == SqlKind.LATERAL;
        return new FromItem(
                lateral ? ((SqlCall) node).operand(0) : node,
                lateral,
                names.isEmpty() ? null : names.get(0),
                names.isEmpty() ? names : names.subList(1, names.size()));
    }

    Namespace applyAlias(Namespace names) {
        return alias == null ? names : names.aliased(alias, columnNames, node);
    }
}
