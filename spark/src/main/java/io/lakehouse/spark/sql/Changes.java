package io.lakehouse.spark.sql;

import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.remote.RemoteChange;
import io.lakehouse.planner.syntax.ActionKind;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** Renders INSERT, UPDATE, DELETE and MERGE. Every column's value is given, so Spark adds no default and no cast. */
final class Changes {
    private final Relation.Table target;
    private final Tables tables;
    private final List<String> columns;
    private final SqlNode table;

    Changes(Relation.Table target, Tables tables) {
        this.target = target;
        this.tables = tables;
        this.columns = target.snapshot().schema().names();
        this.table = tables.name(target);
    }

    SqlNode insert(RemoteChange.Insert insert) {
        Queries queries = new Queries(insert.query(), tables);
        Block rows = queries.project(queries.plain(queries.render(insert.query().plan())), insert.values());
        rows.columns = storable(rows.columns);
        return Syntax.form(
                insert.overwrite() ? "INSERT OVERWRITE ? (?)\n?" : "INSERT INTO ? (?)\n?",
                table,
                columnList(),
                rows.select());
    }

    SqlNode changeRows(RemoteChange.Rows change) {
        TargetPath matched = new TargetPath(change, tables, TargetPath.Match.BOTH);
        if (matched.source().isPresent() || change.actionColumn().isPresent()) {
            return merge(change, matched);
        }
        RemoteChange.Action action = change.actions().get(0);
        SqlNode where = Syntax.and(matched.rows.where);
        if (action.kind() == ActionKind.UPDATE) {
            return Syntax.form("UPDATE ?\nSET ?\nWHERE ?", matched.rows.from, assignments(action, matched), where);
        }
        return Syntax.form(
                "DELETE FROM ?\nWHERE ?", matched.rows.from, Tables.isDelta(target) ? where : Rechecks.of(where));
    }

    private SqlNode merge(RemoteChange.Rows change, TargetPath matched) {
        List<SqlNode> clauses = new ArrayList<>();
        for (TargetPath.Match match : TargetPath.Match.values()) {
            TargetPath path = new TargetPath(change, tables, match);
            for (int index = 0; path.occurs() && index < change.actions().size(); index++) {
                RemoteChange.Action action = change.actions().get(index);
                if ((action.kind() == ActionKind.INSERT) == (match == TargetPath.Match.SOURCE_ONLY)) {
                    List<SqlNode> condition = new ArrayList<>(path.rows.where);
                    if (change.actionColumn().isPresent()) {
                        SqlNode chosen =
                                path.rows.columns.get(change.actionColumn().getAsInt());
                        condition.add(Syntax.equal(chosen, Syntax.number(index)));
                    }
                    clauses.add(Syntax.form(
                            "\nWHEN " + match.sql + " AND ? THEN ?", Syntax.and(condition), action(action, path)));
                }
            }
        }
        TargetPath.Source source = matched.source()
                .orElseGet(() -> new TargetPath.Source(Queries.rows(List.of(List.of()), "source").from, Syntax.TRUE));
        return Syntax.form(
                "MERGE INTO ?\nUSING ?\nON ??",
                matched.rows.from,
                source.from(),
                source.condition(),
                Syntax.joined("", clauses));
    }

    private SqlNode action(RemoteChange.Action action, TargetPath path) {
        return switch (action.kind()) {
            case DELETE -> Syntax.form("DELETE");
            case UPDATE -> Syntax.form("UPDATE SET ?", assignments(action, path));
            case INSERT ->
                Syntax.form(
                        "INSERT (?) VALUES (?)",
                        columnList(),
                        Syntax.joined(",", storable(path.terms().of(action.values()))));
        };
    }

    /** Leaves out the columns that keep their values, unless all do. */
    private SqlNode assignments(RemoteChange.Action action, TargetPath path) {
        List<SqlNode> values = path.terms().of(action.values());
        List<SqlNode> checked = storable(values);
        List<SqlNode> all = new ArrayList<>();
        List<SqlNode> changed = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            all.add(Syntax.form("? = ?", Syntax.name(TargetPath.ALIAS, columns.get(i)), checked.get(i)));
            if (!path.isUnchanged(columns.get(i), values.get(i))) {
                changed.add(all.get(i));
            }
        }
        return Syntax.joined(",", changed.isEmpty() ? all.subList(0, 1) : changed);
    }

    /** A row's values, failing for those of which Spark would make a null partition value in Delta. */
    private List<SqlNode> storable(List<SqlNode> values) {
        if (!Tables.isDelta(target)) {
            return values;
        }
        List<SqlNode> checked = new ArrayList<>(values);
        for (PartitionField field : target.snapshot().partitioning()) {
            int column = columns.indexOf(field.column().get(0));
            TypeKind kind = target.snapshot().schema().field(column).type().kind();
            if (kind == TypeKind.VARBINARY) {
                throw Refusal.of("writing the binary partition column " + field);
            }
            if (kind == TypeKind.VARCHAR) {
                SqlNode value = values.get(column);
                SqlNode failure = Functions.failure(
                        ErrorCode.INVALID_ARGUMENT,
                        "The partition column '" + field + "' cannot hold '",
                        value,
                        "', which Delta reads back as NULL");
                SqlNode isLost = Syntax.form("(? IN ('', '__HIVE_DEFAULT_PARTITION__'))", value);
                checked.set(column, Syntax.choice(isLost, failure, value));
            }
        }
        return checked;
    }

    private SqlNode columnList() {
        return Syntax.joined(",", columns.stream().map(Syntax::name).toList());
    }
}
