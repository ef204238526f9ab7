package io.lakehouse.planner.analysis;

import io.lakehouse.planner.syntax.QualifiedName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Guesses from a query's syntax alone which tables it reads. It may miss some. */
final class TableMentions {
    private final List<QualifiedName> names = new ArrayList<>();
    private final List<String> withItems = new ArrayList<>();

    private TableMentions() {}

    static List<QualifiedName> in(SqlNode query) {
        TableMentions mentions = new TableMentions();
        Deque<SqlNode> pending = new ArrayDeque<>(List.of(query));
        while (!pending.isEmpty()) {
            SqlNode node = pending.removeFirst();
            mentions.visit(node);
            if (node instanceof SqlCall call) {
                call.getOperandList().stream().filter(Objects::nonNull).forEach(pending::add);
            } else if (node instanceof SqlNodeList list) {
                list.stream().filter(Objects::nonNull).forEach(pending::add);
            }
        }
        return mentions.names.stream().filter(mentions::isStored).distinct().toList();
    }

    private void visit(SqlNode node) {
        if (node instanceof SqlSelect select) {
            add(select.getFrom());
        } else if (node instanceof SqlJoin join) {
            add(join.getLeft());
            add(join.getRight());
        } else if (node instanceof SqlWithItem item) {
            withItems.add(item.name.getSimple());
        }
    }

    private void add(@Nullable SqlNode from) {
        SqlNode item = from instanceof SqlCall call && call.getKind() == SqlKind.AS ? call.operand(0) : from;
        if (item instanceof SqlIdentifier name) {
            names.add(new QualifiedName(name.names));
        }
    }

    private boolean isStored(QualifiedName name) {
        return !name.qualifier().isEmpty() || withItems.stream().noneMatch(name.last()::equalsIgnoreCase);
    }
}
