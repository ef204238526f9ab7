package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.ColumnDefinition;
import io.lakehouse.planner.syntax.Constraint;
import io.lakehouse.planner.syntax.Fragment;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Column definitions and constraints. It collects the constraints of all that it parses. */
final class ColumnParser {
    private final Grammar grammar;
    private final Cursor cursor;
    private final List<Constraint> constraints = new ArrayList<>();

    ColumnParser(Grammar grammar) {
        this.grammar = grammar;
        this.cursor = grammar.cursor();
    }

    List<Constraint> constraints() {
        return List.copyOf(constraints);
    }

    /** Parses a constraint of the table if one comes next. */
    boolean acceptTableConstraint() {
        int keyword = cursor.at("CONSTRAINT") ? 2 : 0;
        Lexeme first = cursor.peek(keyword);
        Lexeme second = cursor.peek(keyword + 1);
        if (!(first.isAny("CHECK", "UNIQUE") && second.is("("))
                && !(first.isAny("PRIMARY", "FOREIGN") && second.is("KEY"))) {
            return false;
        }
        return acceptConstraint(() -> cursor.parenthesized(cursor::name));
    }

    /** What follows a column's name. */
    ColumnDefinition definition(String name) {
        DataType type = grammar.type();
        boolean nullable = true;
        Fragment defaultValue = null;
        Fragment generatedAs = null;
        ColumnDefinition.Identity identity = null;
        String comment = null;
        while (true) {
            if (cursor.accept("NOT", "NULL")) {
                nullable = false;
            } else if (cursor.accept("DEFAULT")) {
                defaultValue = cursor.fragment(grammar::expression);
            } else if (cursor.accept("COMMENT")) {
                comment = cursor.string();
            } else if (cursor.skip("GENERATED", "ALWAYS", "AS", "(")) {
                generatedAs = cursor.fragment(grammar::expression);
                cursor.expect(")");
                cursor.skip("STORED");
            } else if (cursor.skip("GENERATED")) {
                identity = identity();
            } else if (!cursor.skip("NULL") && !acceptConstraint(() -> List.of(name))) {
                return new ColumnDefinition(name, type, nullable, defaultValue, generatedAs, identity, comment);
            }
        }
    }

    private boolean acceptConstraint(Supplier<List<String>> keyColumns) {
        String name = cursor.skip("CONSTRAINT") ? cursor.name() : null;
        if (cursor.skip("CHECK")) {
            cursor.expect("(");
            constraints.add(new Constraint.Check(name, cursor.fragment(grammar::expression)));
            cursor.expect(")");
        } else if (cursor.skip("PRIMARY", "KEY")) {
            constraints.add(new Constraint.PrimaryKey(keyColumns.get(), !cursor.skip("NOT", "ENFORCED")));
        } else if (cursor.peek().isAny("UNIQUE", "FOREIGN", "REFERENCES")) {
            throw cursor.peek().unsupported(cursor.at("UNIQUE") ? "A UNIQUE constraint" : "A foreign key");
        } else if (name != null) {
            throw cursor.expected("CHECK or PRIMARY KEY");
        } else {
            return false;
        }
        return true;
    }

    private ColumnDefinition.Identity identity() {
        boolean always = cursor.accept("ALWAYS");
        if (!always) {
            cursor.expect("BY", "DEFAULT");
        }
        cursor.expect("AS", "IDENTITY");
        long start = 1;
        long step = 1;
        if (cursor.skip("(")) {
            while (!cursor.accept(")")) {
                if (cursor.accept("START", "WITH")) {
                    start = cursor.integer();
                } else {
                    cursor.expect("INCREMENT", "BY");
                    step = cursor.integer();
                }
                cursor.skip(",");
            }
        }
        return new ColumnDefinition.Identity(always, start, step);
    }
}
