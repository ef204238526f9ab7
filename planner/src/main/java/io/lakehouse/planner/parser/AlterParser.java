package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.AlterAction;
import io.lakehouse.planner.syntax.AsOf;
import io.lakehouse.planner.syntax.ColumnDefinition;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE, ALTER VIEW and COMMENT ON. */
final class AlterParser {
    private final Grammar grammar;
    private final Cursor cursor;
    private final TableClauses clauses;
    private final ColumnParser columnParser;
    private final List<AlterAction> actions = new ArrayList<>();

    AlterParser(Grammar grammar) {
        this.grammar = grammar;
        this.cursor = grammar.cursor();
        this.clauses = new TableClauses(grammar);
        this.columnParser = new ColumnParser(grammar);
    }

    Definition alter() {
        if (cursor.accept("VIEW")) {
            QualifiedName view = cursor.qualifiedName();
            cursor.expect("RENAME", "TO");
            return new Definition.RenameView(view, cursor.qualifiedName());
        }
        cursor.expect("TABLE");
        boolean ifExists = cursor.skip("IF", "EXISTS");
        QualifiedName table = cursor.qualifiedName();
        clause();
        columnParser.constraints().forEach(constraint -> actions.add(new AlterAction.AddConstraint(constraint)));
        return new Definition.AlterTable(table, ifExists, List.copyOf(actions));
    }

    Definition commentOn() {
        cursor.expect("ON");
        boolean onColumn = cursor.accept("COLUMN");
        if (!onColumn) {
            cursor.expect("TABLE");
        }
        Lexeme first = cursor.peek();
        QualifiedName name = cursor.qualifiedName();
        cursor.expect("IS");
        String comment = cursor.accept("NULL") ? null : cursor.string();
        if (!onColumn) {
            return new Definition.AlterTable(name, false, List.of(new AlterAction.SetComment(comment)));
        }
        if (name.qualifier().isEmpty()) {
            throw first.error("Name the column with its table, as in table.column.");
        }
        AlterAction action = new AlterAction.SetColumnComment(QualifiedName.of(name.last()), comment);
        return new Definition.AlterTable(new QualifiedName(name.qualifier()), false, List.of(action));
    }

    private void clause() {
        if (cursor.accept("ADD")) {
            add();
        } else if (cursor.accept("DROP")) {
            drop();
        } else if (cursor.acceptAny("ALTER", "CHANGE", "MODIFY")) {
            cursor.skip("COLUMN");
            alterColumn(cursor.qualifiedName());
        } else if (cursor.skip("REPLACE", "PARTITION", "FIELD")) {
            actions.add(new AlterAction.DropPartitionField(clauses.term()));
            cursor.expect("WITH");
            actions.add(addPartitionField());
        } else {
            actions.add(singleAction());
        }
    }

    private AlterAction singleAction() {
        if (cursor.accept("RENAME")) {
            return rename();
        }
        if (cursor.accept("SET")) {
            expectPropertiesKeyword();
            return new AlterAction.SetProperties(clauses.properties());
        }
        if (cursor.accept("UNSET")) {
            expectPropertiesKeyword();
            boolean ifExists = cursor.skip("IF", "EXISTS");
            return new AlterAction.UnsetProperties(cursor.parenthesized(() -> TableClauses.key(cursor)), ifExists);
        }
        if (cursor.accept("WRITE")) {
            if (cursor.accept("UNORDERED")) {
                return new AlterAction.SetSortOrder(List.of());
            }
            cursor.skip("LOCALLY");
            cursor.expect("ORDERED", "BY");
            return new AlterAction.SetSortOrder(cursor.list(clauses::sortTerm));
        }
        if (cursor.accept("CREATE")) {
            return createRef(cursor.skip("OR", "REPLACE"));
        }
        if (cursor.skip("REPLACE")) {
            return createRef(true);
        }
        if (cursor.accept("FAST", "FORWARD")) {
            String branch = refName();
            cursor.expect("TO");
            return new AlterAction.FastForward(branch, refName());
        }
        cursor.expect("RELOCATE");
        return new AlterAction.Relocate();
    }

    private void expectPropertiesKeyword() {
        if (!cursor.acceptAny("TBLPROPERTIES", "PROPERTIES")) {
            throw cursor.unexpected();
        }
    }

    private AlterAction rename() {
        if (cursor.accept("TO")) {
            return new AlterAction.RenameTable(cursor.qualifiedName());
        }
        cursor.accept("COLUMN");
        QualifiedName column = cursor.qualifiedName();
        cursor.expect("TO");
        return new AlterAction.RenameColumn(column, cursor.name());
    }

    private void add() {
        if (cursor.skip("PARTITION", "FIELD")) {
            actions.add(addPartitionField());
        } else if (!columnParser.acceptTableConstraint()) {
            skipColumnKeyword();
            boolean ifNotExists = cursor.skip("IF", "NOT", "EXISTS");
            actions.addAll(cursor.list(() -> addColumn(ifNotExists)));
        }
    }

    private AlterAction addColumn(boolean ifNotExists) {
        cursor.skip("ADD", "COLUMN");
        QualifiedName path = cursor.qualifiedName();
        ColumnDefinition column = columnParser.definition(path.last());
        return new AlterAction.AddColumn(path.qualifier(), column, ifNotExists, position());
    }

    private AlterAction addPartitionField() {
        return new AlterAction.AddPartitionField(clauses.term(), cursor.skip("AS") ? cursor.name() : null);
    }

    private void drop() {
        if (cursor.skip("PARTITION", "FIELD")) {
            actions.add(new AlterAction.DropPartitionField(clauses.term()));
        } else if (cursor.skip("CONSTRAINT")) {
            boolean ifExists = cursor.skip("IF", "EXISTS");
            actions.add(new AlterAction.DropConstraint(cursor.name(), ifExists));
        } else if (cursor.peek().isAny("BRANCH", "TAG")) {
            AlterAction.RefKind kind = refKind();
            boolean ifExists = cursor.skip("IF", "EXISTS");
            actions.add(new AlterAction.DropRef(kind, refName(), ifExists));
        } else {
            skipColumnKeyword();
            boolean ifExists = cursor.skip("IF", "EXISTS");
            actions.addAll(cursor.list(() -> {
                cursor.skip("DROP", "COLUMN");
                return new AlterAction.DropColumn(cursor.qualifiedName(), ifExists);
            }));
        }
    }

    private void skipColumnKeyword() {
        if (!cursor.skip("COLUMN")) {
            cursor.skip("COLUMNS");
        }
    }

    private void alterColumn(QualifiedName column) {
        for (AlterAction change = columnChange(column); change != null; change = columnChange(column)) {
            actions.add(change);
        }
        if (actions.isEmpty()) {
            throw cursor.unexpected();
        }
    }

    private @Nullable AlterAction columnChange(QualifiedName column) {
        if (cursor.accept("TYPE") || cursor.skip("SET", "DATA", "TYPE")) {
            return new AlterAction.SetColumnType(column, grammar.type());
        }
        if (cursor.accept("SET", "NOT", "NULL")) {
            return new AlterAction.SetColumnNullable(column, false);
        }
        if (cursor.accept("DROP", "NOT", "NULL")) {
            return new AlterAction.SetColumnNullable(column, true);
        }
        if (cursor.accept("SET", "DEFAULT")) {
            return new AlterAction.SetColumnDefault(column, cursor.fragment(grammar::expression));
        }
        if (cursor.accept("DROP", "DEFAULT")) {
            return new AlterAction.SetColumnDefault(column, null);
        }
        if (cursor.accept("COMMENT")) {
            return new AlterAction.SetColumnComment(column, cursor.string());
        }
        AlterAction.Position position = position();
        return position == null ? null : new AlterAction.MoveColumn(column, position);
    }

    private AlterAction.@Nullable Position position() {
        if (cursor.accept("FIRST")) {
            return new AlterAction.First();
        }
        return cursor.accept("AFTER") ? new AlterAction.After(cursor.name()) : null;
    }

    private AlterAction createRef(boolean replace) {
        AlterAction.RefKind kind = refKind();
        Definition.IfExists ifExists = clauses.ifExists(replace);
        String name = refName();
        AsOf asOf;
        if (cursor.accept("AS", "OF", "VERSION")) {
            asOf = new AsOf(AsOf.Kind.VERSION, grammar.expression());
        } else if (cursor.accept("AS", "OF", "TIMESTAMP")) {
            asOf = new AsOf(AsOf.Kind.TIMESTAMP, grammar.expression());
        } else {
            asOf = grammar.asOf();
        }
        return new AlterAction.CreateRef(kind, name, ifExists, asOf, clauses.retention());
    }

    private AlterAction.RefKind refKind() {
        if (cursor.accept("BRANCH")) {
            return AlterAction.RefKind.BRANCH;
        }
        cursor.expect("TAG");
        return AlterAction.RefKind.TAG;
    }

    private String refName() {
        return cursor.peek().isString() ? cursor.string() : cursor.name();
    }
}
