package io.lakehouse.planner.optimizer.rule;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.FieldAccess;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Scan;
import io.lakehouse.planner.optimizer.logical.SharedScan;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Narrows each struct column that a scan reads to the members that the query takes from it. */
public final class MemberPruning {
    /** How a value is used: as a whole, or only through some of its members. */
    private static final class Use {
        private final TreeMap<Integer, Use> members = new TreeMap<>();
        private boolean whole;

        boolean isPartial() {
            return !whole && !members.isEmpty();
        }

        Field narrow(Field field) {
            if (!isPartial()) {
                return field;
            }
            List<Field> kept = new ArrayList<>();
            members.forEach(
                    (index, use) -> kept.add(use.narrow(field.type().children().get(index))));
            return field.withType(field.type().withChildren(kept));
        }
    }

    private final Map<Column, Use> uses = new HashMap<>();
    private final Map<Column, Column> narrowed = new HashMap<>();

    private MemberPruning() {}

    public static Relation apply(Relation relation, List<Column> result) {
        MemberPruning pruning = new MemberPruning();
        pruning.note(relation);
        result.forEach(pruning::note);
        if (pruning.uses.values().stream().noneMatch(Use::isPartial)) {
            return relation;
        }
        // Scans first: a join's condition may read the scans of either side.
        return relation.rewriteUpwards(node -> node instanceof Scan scan ? pruning.narrow(scan) : node)
                .rewriteUpwards(node -> node.mapExpressions(pruning::rewrite));
    }

    private void note(Relation relation) {
        relation.expressions().forEach(this::note);
        if (relation instanceof SharedScan scan) {
            scan.sources().forEach(this::note);
        }
        relation.inputs().forEach(this::note);
    }

    private void note(Expression expression) {
        Use use = useOf(expression);
        if (use == null) {
            expression.children().forEach(this::note);
        } else {
            use.whole = true;
        }
    }

    /** The use of a struct column or of a member of one; null for any other expression. */
    private @Nullable Use useOf(Expression expression) {
        if (expression instanceof Column column && column.type().kind() == TypeKind.STRUCT) {
            return uses.computeIfAbsent(column, key -> new Use());
        }
        if (expression instanceof FieldAccess access) {
            Use parent = useOf(access.input());
            return parent == null ? null : parent.members.computeIfAbsent(access.index(), key -> new Use());
        }
        return null;
    }

    private Scan narrow(Scan scan) {
        List<Column> columns = new ArrayList<>(scan.output());
        List<Field> fields = new ArrayList<>(scan.fields());
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Use use = uses.get(column);
            // A default value has the shape of the whole struct.
            if (use != null && use.isPartial() && !hasStructDefault(fields.get(i))) {
                fields.set(i, use.narrow(fields.get(i)));
                columns.set(i, new Column(column.index(), fields.get(i).type()));
                narrowed.put(column, columns.get(i));
            }
        }
        return scan.withColumns(columns, fields);
    }

    private static boolean hasStructDefault(Field field) {
        return field.type().kind() == TypeKind.STRUCT
                && (field.initialDefault() != null
                        || Lists.any(field.type().children(), MemberPruning::hasStructDefault));
    }

    private Expression rewrite(Expression expression) {
        if (expression instanceof Column column) {
            return narrowed.getOrDefault(column, column);
        }
        if (!(expression instanceof FieldAccess access)) {
            return Terms.mapChildren(expression, this::rewrite);
        }
        Expression input = rewrite(access.input());
        Use parent = useOf(access.input());
        if (parent == null || input.type().equals(access.input().type())) {
            return new FieldAccess(input, access.index());
        }
        return new FieldAccess(input, parent.members.headMap(access.index()).size());
    }
}
