package io.lakehouse.spark.sql;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** The functions of text whose namesakes in Spark need help. */
final class Strings {
    private static final SqlNode WHITE_SPACE = Syntax.text(IntStream.rangeClosed(0, Character.MAX_VALUE)
            .filter(Character::isWhitespace)
            .mapToObj(Character::toString)
            .collect(Collectors.joining()));

    /** Beyond any text's length, with room to add 1 within an INT. */
    private static final long FAR = Integer.MAX_VALUE - 1;

    private Strings() {}

    /**
     * Spark always has an escape character, by default the backslash, and allows it only before a wildcard or itself.
     */
    static SqlNode like(Expression.Call call, boolean ignoresCase, Terms terms) {
        SqlNode text = text(call, terms);
        SqlNode pattern;
        if (call.arguments().size() == 2) {
            SqlNode given = terms.of(call.arguments().get(1));
            pattern = Syntax.function("replace", given, Syntax.text("\\"), Syntax.text("\\\\"));
        } else {
            String escape = terms.requireConstant(call, 2).toString();
            if (escape.length() > 1
                    || (ignoresCase && escape.chars().anyMatch(c -> c > '~' || Character.isLetter(c)))) {
                throw Refusal.of("the escape '" + escape + "'");
            }
            pattern = Syntax.text(withBackslashes(terms.requireConstant(call, 1).toString(), escape));
        }
        return ignoresCase
                ? Syntax.form("(? LIKE ?)", lower(text), lower(pattern))
                : Syntax.form("(? LIKE ?)", text, pattern);
    }

    private static String withBackslashes(String pattern, String escape) {
        StringBuilder result = new StringBuilder();
        boolean escaped = false;
        for (int i = 0; i < pattern.length(); i++) {
            char character = pattern.charAt(i);
            if (!escaped && escape.indexOf(character) == 0) {
                escaped = true;
                continue;
            }
            boolean isLiteralWildcard = escaped && (character == '%' || character == '_');
            result.append(isLiteralWildcard || character == '\\' ? "\\" : "").append(character);
            escaped = false;
        }
        if (escaped) {
            throw Refusal.of("a LIKE pattern that ends with its escape character");
        }
        return result.toString();
    }

    /** Position 0 is before the first character, and Spark takes it for 1. */
    static SqlNode substring(Expression.Call call, Terms terms) {
        SqlNode text = text(call, terms);
        SqlNode start = count(call, 1, terms);
        if (call.arguments().size() == 2) {
            return Syntax.function("substring", text, start);
        }
        return Syntax.form("substring(?, ?, ? - CAST(? = 0 AS INT))", text, start, count(call, 2, terms), start);
    }

    /** A negative count is the number of characters to drop from the other side. */
    static SqlNode edge(Expression.Call call, Terms terms) {
        SqlNode text = text(call, terms);
        SqlNode count = count(call, 1, terms);
        SqlNode rest = call.name().equals("left")
                ? Syntax.form("substring(?, 1, length(?) + ?)", text, text, count)
                : Syntax.form("substring(?, 1 - ?)", text, count);
        return Syntax.choice(Syntax.form("(? < 0)", count), rest, Syntax.function(call.name(), text, count));
    }

    /** A position or length as an INT. */
    private static SqlNode count(Expression.Call call, int argument, Terms terms) {
        Expression count = call.arguments().get(argument);
        if (!count.type().kind().isInteger()) {
            throw Functions.refusal(call);
        }
        if (terms.constant(count).map(Expression.Literal::value).orElse(null) instanceof Number constant) {
            return Syntax.number(Math.max(-FAR, Math.min(FAR, constant.longValue())));
        }
        SqlNode value = terms.of(count);
        SqlNode near = Syntax.form("least(greatest(?, ?), ?)", value, Syntax.number(-FAR), Syntax.number(FAR));
        return Syntax.cast(Syntax.choice(Syntax.isNull(value), Syntax.NULL, near), DataType.INTEGER);
    }

    /** The side is LEADING, TRAILING or BOTH. Spark would take only spaces for white. */
    static SqlNode trim(Expression.Call call, String side, Terms terms) {
        SqlNode characters = call.arguments().size() == 1
                ? WHITE_SPACE
                : terms.of(call.arguments().get(1));
        return Syntax.form("trim(" + side + " ? FROM ?)", characters, text(call, terms));
    }

    static SqlNode strip(SqlNode text) {
        return Syntax.function("btrim", text, WHITE_SPACE);
    }

    /** Spark's own gives an empty text for a part that is not there. */
    static SqlNode splitPart(Expression.Call call, Terms terms) {
        String delimiter = terms.requireConstant(call, 1).toString();
        if (delimiter.isEmpty() || terms.requireConstant(call, 2).equals(0L)) {
            throw Refusal.of("split_part with an empty delimiter, or of part 0");
        }
        SqlNode parts = Syntax.function("split", text(call, terms), Syntax.text(Pattern.quote(delimiter)));
        return Syntax.function("try_element_at", parts, count(call, 2, terms));
    }

    static SqlNode pad(Expression.Call call, Terms terms) {
        String padding = call.arguments().size() == 2
                ? " "
                : terms.requireConstant(call, 2).toString();
        if (padding.isEmpty() || ((Number) terms.requireConstant(call, 1)).longValue() > Character.MAX_VALUE) {
            throw Refusal.of(call.name() + " with no padding, or to a great length");
        }
        return Syntax.function(call.name(), List.of(text(call, terms), count(call, 1, terms), Syntax.text(padding)));
    }

    /** We map each character by itself. Spark looks around a sigma, and makes two characters of a dotted I. */
    static SqlNode lower(SqlNode text) {
        return Syntax.function("lower", Syntax.function("translate", text, Syntax.text("Σİ"), Syntax.text("σi")));
    }

    /** Spark makes several characters of some, such as ß, which cannot be undone. */
    static SqlNode upper(SqlNode text) {
        SqlNode upper = Syntax.function("upper", text);
        return Syntax.choice(
                Syntax.form("(length(?) <> length(?))", upper, text),
                Refusal.whenReached("upper of a character such as ß"),
                upper);
    }

    /** The first argument. */
    static SqlNode text(Expression.Call call, Terms terms) {
        Expression text = call.arguments().get(0);
        if (text.type().kind() != TypeKind.VARCHAR) {
            throw Functions.refusal(call);
        }
        return terms.of(text);
    }
}
