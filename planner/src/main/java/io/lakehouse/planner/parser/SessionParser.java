package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Inspection;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.SessionControl;
import io.lakehouse.planner.syntax.Statement;
import io.lakehouse.storage.error.LakehouseException;

/** The statements that control transactions and options. */
final class SessionParser {
    private final Cursor cursor;

    SessionParser(Cursor cursor) {
        this.cursor = cursor;
    }

    /** The statement whose first word has been consumed. */
    Statement statement(Lexeme first) {
        return switch (first.spelling) {
            case "BEGIN", "START" -> begin();
            case "COMMIT", "END" -> {
                skipNoiseWord();
                yield new SessionControl.Commit();
            }
            case "ROLLBACK", "ABORT" -> {
                skipNoiseWord();
                yield new SessionControl.Rollback();
            }
            case "SET" -> set();
            case "RESET" -> new SessionControl.ResetOption(optionName());
            case "USE" -> use();
            case "ATTACH" -> attach(first);
            default -> new SessionControl.Detach(cursor.name());
        };
    }

    private Statement attach(Lexeme first) {
        try {
            cursor.skip("DATABASE");
            String url = cursor.string();
            cursor.expect("AS");
            return new SessionControl.Attach(url, cursor.name());
        } catch (LakehouseException e) {
            // The usual message quotes what it found, which may be the URL with its secrets.
            throw first.error("Write ATTACH '<url>' AS name, with the URL in single quotes.");
        }
    }

    private void skipNoiseWord() {
        if (!cursor.skip("TRANSACTION")) {
            cursor.skip("WORK");
        }
    }

    private Statement begin() {
        skipNoiseWord();
        SessionControl.Isolation isolation = null;
        boolean readOnly = false;
        while (true) {
            if (cursor.accept("ISOLATION", "LEVEL")) {
                isolation = isolation();
            } else if (cursor.accept("READ", "ONLY")) {
                readOnly = true;
            } else if (!cursor.skip("READ", "WRITE") && !cursor.skip(",")) {
                return new SessionControl.Begin(isolation, readOnly);
            }
        }
    }

    private SessionControl.Isolation isolation() {
        for (SessionControl.Isolation level : SessionControl.Isolation.values()) {
            if (cursor.accept(level.name().split("_", -1))) {
                return level;
            }
        }
        throw cursor.unexpected();
    }

    private Statement set() {
        if (cursor.peek().isEnd() || cursor.at(";")) {
            return new Inspection.ShowOptions(null);
        }
        if (cursor.skip("TRANSACTION") || cursor.skip("SESSION", "CHARACTERISTICS", "AS", "TRANSACTION")) {
            cursor.expect("ISOLATION", "LEVEL");
            return new SessionControl.SetIsolation(isolation());
        }
        if (cursor.peek().isAny("SCHEMA", "CATALOG") && !cursor.peek(1).isAny("=", "TO")) {
            return use();
        }
        cursor.skip("SESSION");
        boolean zone = cursor.at("TIME", "ZONE");
        String name = optionName();
        if (!cursor.acceptAny("=", "TO") && !zone) {
            throw cursor.unexpected();
        }
        if (cursor.skip("DEFAULT") || (zone && cursor.skip("LOCAL"))) {
            return new SessionControl.ResetOption(name);
        }
        return new SessionControl.SetOption(name, TableClauses.value(cursor));
    }

    private String optionName() {
        return cursor.skip("TIME", "ZONE") ? "timezone" : TableClauses.key(cursor);
    }

    private Statement use() {
        Lexeme second = cursor.peek(1);
        if (cursor.at("CATALOG") && (second.isName() || second.isString())) {
            cursor.next();
            return new SessionControl.UseCatalog(second.isString() ? cursor.string() : cursor.name());
        }
        if (cursor.peek().isAny("SCHEMA", "DATABASE", "NAMESPACE") && (second.isName() || second.isString())) {
            cursor.next();
        }
        return new SessionControl.Use(
                cursor.peek().isString() ? QualifiedName.of(cursor.string()) : cursor.qualifiedName());
    }
}
