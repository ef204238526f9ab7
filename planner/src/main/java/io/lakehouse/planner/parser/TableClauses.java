package io.lakehouse.planner.parser;

import static java.util.Objects.requireNonNull;

import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.SortTerm;
import io.lakehouse.planner.syntax.Term;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clauses that several statements on tables share. */
final class TableClauses {
    private final Cursor cursor;

    TableClauses(Grammar grammar) {
        this.cursor = grammar.cursor();
    }

    Term term() {
        if (!cursor.peek(1).is("(")) {
            return new Term(Term.IDENTITY, null, cursor.qualifiedName());
        }
        String transform = cursor.name().toLowerCase(Locale.ROOT);
        cursor.expect("(");
        Integer argument = null;
        if (cursor.peek().isNumber()) {
            argument = cursor.count();
            cursor.expect(",");
        }
        QualifiedName column = cursor.qualifiedName();
        if (argument == null && cursor.accept(",")) {
            argument = cursor.count();
        }
        cursor.expect(")");
        return new Term(transform, argument, column);
    }

    SortTerm sortTerm() {
        Term term = term();
        boolean descending = !cursor.accept("ASC") && cursor.accept("DESC");
        boolean nullsFirst = !cursor.accept("NULLS", "LAST") && cursor.accept("NULLS", "FIRST");
        return new SortTerm(term, descending, nullsFirst);
    }

    /** {@code ('key' = 'value', ..)}; quotes and the equals sign are optional. */
    Map<String, String> properties() {
        Map<String, String> properties = new LinkedHashMap<>();
        cursor.expect("(");
        do {
            Lexeme first = cursor.peek();
            String key = key(cursor);
            cursor.accept("=");
            if (properties.put(key, value(cursor)) != null) {
                throw first.error("The property '" + key + "' is given twice.");
            }
        } while (cursor.accept(","));
        cursor.expect(")");
        return properties;
    }

    /** The name of a property or option: a string, or words joined by dots and hyphens. */
    static String key(Cursor cursor) {
        if (cursor.peek().isString()) {
            return cursor.string();
        }
        StringBuilder key = new StringBuilder(cursor.anyName());
        while (cursor.peek().isAny(".", "-")) {
            key.append(cursor.next().spelling).append(cursor.anyName());
        }
        return key.toString();
    }

    /** The value of a property or option, as text: a string, a number or a word. */
    static String value(Cursor cursor) {
        Lexeme token = cursor.peek();
        if (token.is("-") && cursor.peek(1).isNumber()) {
            return cursor.next().spelling + cursor.next().image;
        }
        if (token.isNumber()) {
            return cursor.next().image;
        }
        if (token.isAny("TRUE", "FALSE")) {
            return cursor.next().spelling.toLowerCase(Locale.ROOT);
        }
        if (!token.isString() && !token.word && !token.isName()) {
            throw cursor.expected("a value");
        }
        return key(cursor);
    }

    /** {@code RETAIN n HOURS}, or null if there is no such clause. */
    @Nullable
    Duration retention() {
        if (!cursor.accept("RETAIN")) {
            return null;
        }
        Lexeme count = cursor.peek();
        if (!count.isNumber()) {
            throw cursor.expected("a number");
        }
        cursor.next();
        IntervalUnit unit = IntervalUnit.named(cursor.peek().spelling);
        if (unit == null || unit.micros == 0) {
            throw cursor.expected("DAYS, HOURS or MINUTES");
        }
        cursor.next();
        IntervalAmount amount = new IntervalAmount(count);
        amount.add(count.image, unit);
        long micros = (Long) requireNonNull(((Form.Constant) amount.toForm()).value());
        return Duration.of(micros, ChronoUnit.MICROS);
    }

    /** What CREATE does when the name is taken, given whether OR REPLACE came before. */
    Definition.IfExists ifExists(boolean replace) {
        Lexeme first = cursor.peek();
        if (!cursor.skip("IF", "NOT", "EXISTS")) {
            return replace ? Definition.IfExists.REPLACE : Definition.IfExists.FAIL;
        }
        if (replace) {
            throw first.error("OR REPLACE and IF NOT EXISTS cannot be used together.");
        }
        return Definition.IfExists.IGNORE;
    }
}
