package io.lakehouse.planner.parser;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The options of COPY: a list in parentheses, or PostgreSQL's older words, as in {@code CSV HEADER DELIMITER ';'}. */
final class CopyOptionParser {
    private final Cursor cursor;
    private final Map<String, Object> options = new LinkedHashMap<>();

    CopyOptionParser(Cursor cursor) {
        this.cursor = cursor;
    }

    Map<String, Object> options() {
        cursor.skip("WITH");
        if (cursor.accept("(")) {
            do {
                Lexeme first = cursor.peek();
                String name = TableClauses.key(cursor);
                cursor.skip("=");
                put(first, name, value());
            } while (cursor.accept(","));
            cursor.expect(")");
        }
        while (cursor.peek().isAny("CSV", "HEADER", "DELIMITER", "NULL", "QUOTE", "ESCAPE", "ENCODING")) {
            Lexeme word = cursor.next();
            if (word.is("CSV")) {
                put(word, "format", "csv");
            } else if (word.is("HEADER")) {
                put(word, word.spelling, "true");
            } else {
                cursor.skip("AS");
                put(word, word.spelling, cursor.string());
            }
        }
        return options;
    }

    private Object value() {
        if (cursor.peek().isAny(",", ")")) {
            return "true";
        }
        if (cursor.skip("*")) {
            return "*";
        }
        if (cursor.skip("[")) {
            List<String> items = cursor.commaSeparated(() -> TableClauses.value(cursor));
            cursor.expect("]");
            return items;
        }
        return cursor.at("(") ? cursor.parenthesized(() -> TableClauses.value(cursor)) : TableClauses.value(cursor);
    }

    private void put(Lexeme place, String name, Object value) {
        if (options.put(name.toLowerCase(Locale.ROOT), value) != null) {
            throw place.error("The option '" + name + "' is given twice.");
        }
    }
}
