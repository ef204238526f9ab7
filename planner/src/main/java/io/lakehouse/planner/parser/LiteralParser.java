package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Literals that start with the name of their type, such as dates and intervals. */
final class LiteralParser {
    private static final String[] TYPE_WORDS = {
        "DATE",
        "TIME",
        "TIMESTAMP",
        "TIMESTAMPTZ",
        "TIMESTAMP_NTZ",
        "TIMESTAMP_LTZ",
        "TIMESTAMP_NS",
        "DATETIME",
        "UUID",
        "DECIMAL",
        "NUMERIC",
        "DOUBLE",
        "REAL",
        "FLOAT",
        "BIGINT",
        "INTEGER",
        "INT",
        "SMALLINT",
        "TINYINT",
        "BOOLEAN",
        "VARCHAR",
        "TEXT",
        "CHAR",
        "JSON"
    };
    private static final Pattern TIME_OF_DAY =
            Pattern.compile("[ T]\\d+:\\d+(?::\\d+(?:\\.(?<fraction>\\d*))?)?\\s*(?<zone>\\S.*)?$");

    private final Grammar grammar;
    private final Cursor cursor;
    private final TypeParser types;

    LiteralParser(Grammar grammar, Cursor cursor, TypeParser types) {
        this.grammar = grammar;
        this.cursor = cursor;
        this.types = types;
    }

    /** The literal that starts with this consumed word, or null if the word is a name here. */
    @Nullable
    SqlNode typedLiteral(Lexeme first) {
        if (first.is("INTERVAL")) {
            return interval(first);
        }
        boolean precision =
                cursor.at("(") && cursor.peek(1).isNumber() && cursor.peek(2).is(")");
        int next = precision ? 3 : 0;
        boolean zone = cursor.peek(next).isAny("WITH", "WITHOUT")
                && cursor.peek(next + 1).isAny("TIME", "LOCAL");
        if (!(zone || cursor.peek(next).isString()) || !first.isAny(TYPE_WORDS)) {
            return null;
        }
        DataType type = types.startingWith(first);
        String text = cursor.string();
        if (type.kind() == TypeKind.DECIMAL && !precision) {
            return exactDecimal(text, first);
        }
        return literal(text, type, first);
    }

    /** A cast of the text. A timestamp's own text decides whether it has nanoseconds, and whether a zone. */
    static SqlNode literal(String text, DataType declared, Lexeme place) {
        DataType type = declared;
        Matcher time = TIME_OF_DAY.matcher(text.strip());
        if (type.kind().isTimestamp() && time.find()) {
            boolean zoned = type.kind().isZoned() || time.group("zone") != null;
            int digits = Objects.requireNonNullElse(time.group("fraction"), "")
                    .replaceAll("0+$", "")
                    .length();
            type = TypeParser.timestamp(type.kind().isNanosecond() ? Integer.MAX_VALUE : digits, zoned);
        }
        return new Form.Cast(SqlLiteral.createCharString(text, place.position()), type, false).at(place.position());
    }

    private static SqlNode exactDecimal(String text, Lexeme place) {
        if (!text.strip().matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)")) {
            throw place.error(Cursor.shorten(text) + " is not a decimal number.");
        }
        BigDecimal value = new BigDecimal(text.strip());
        DataType type = Places.at(
                place.position(), () -> DataType.decimal(Math.max(value.precision(), value.scale()), value.scale()));
        return new Form.Constant(type, value).at(place.position());
    }

    private @Nullable SqlNode interval(Lexeme first) {
        if (cursor.at("(") || ((cursor.at("?") || cursor.peek().isName()) && unitAt(1) != null)) {
            return computedInterval(first);
        }
        int signs = cursor.peek().isAny("-", "+") ? 1 : 0;
        if (!cursor.peek(signs).isString() && !atCountAndUnit()) {
            return null;
        }
        IntervalAmount amount = new IntervalAmount(first);
        boolean negative =
                cursor.peek(1).isString() && signs == 1 && cursor.next().is("-");
        if (cursor.peek().isString() && unitAt(1) == null) {
            amount.addPhrase(cursor.string());
        } else {
            addCountAndUnit(amount);
            // Spark lists several, as in INTERVAL 1 DAY 2 HOURS.
            while (!cursor.peek().isAny("-", "+") && atCountAndUnit()) {
                addCountAndUnit(amount);
            }
        }
        SqlNode interval = amount.toForm().at(first.position());
        return negative ? SqlStdOperatorTable.UNARY_MINUS.createCall(first.position(), interval) : interval;
    }

    private boolean atCountAndUnit() {
        int count = cursor.peek().isAny("-", "+") ? 1 : 0;
        return (cursor.peek(count).isNumber() || cursor.peek(count).isString()) && unitAt(count + 1) != null;
    }

    private void addCountAndUnit(IntervalAmount amount) {
        String sign = cursor.peek().isAny("-", "+") ? cursor.next().spelling : "";
        String count = sign + cursor.next().image;
        IntervalUnit unit = unit();
        if (cursor.skip("TO")) {
            amount.addFields(count, unit, unit());
        } else {
            amount.add(count, unit);
        }
    }

    /** {@code INTERVAL (n) DAY} is n times one day. */
    private SqlNode computedInterval(Lexeme first) {
        SqlNode count;
        if (cursor.skip("(")) {
            count = grammar.queryOrExpression();
            cursor.expect(")");
        } else {
            count = grammar.operand();
        }
        IntervalAmount one = new IntervalAmount(first);
        one.add("1", unit());
        return SqlStdOperatorTable.MULTIPLY.createCall(
                first.position(), one.toForm().at(first.position()), count);
    }

    private IntervalUnit unit() {
        IntervalUnit unit = unitAt(0);
        if (unit == null) {
            throw cursor.expected("a unit such as DAY");
        }
        cursor.next();
        if (cursor.at("(") && cursor.peek(1).isNumber()) {
            cursor.parenthesized(cursor::count);
        }
        return unit;
    }

    private @Nullable IntervalUnit unitAt(int ahead) {
        return IntervalUnit.named(cursor.peek(ahead).spelling);
    }
}
