package io.lakehouse.storage.delta.schema;

import static java.util.Objects.requireNonNullElse;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Translates expressions between Spark SQL, in which Delta stores constraints, and our SQL. It accepts only what means
 * the same in both, and so checks types too: the two differ in how they coerce, divide and round.
 */
public final class PortableSql {
    private static final Pattern TOKEN = Pattern.compile(
            "\\s*+(\\d++(?:\\.\\d++)?+(?![\\w.])|[A-Za-z_]\\w*+|`(?:[^`]|``)++`|\"(?:[^\"]|\"\")++\"|'[^'\\\\]*+'|--|<=>|<>|!=|[<>=]=?|\\S)");
    private static final Set<String> COMPARISONS = Set.of("=", "==", "<>", "!=", "<", "<=", ">", ">=");
    private static final Set<String> DATE_PARTS = Set.of("YEAR", "MONTH", "DAY");
    private static final int MAX_TOKENS = 500;

    private enum Sort {
        INTEGER,
        DECIMAL,
        DOUBLE,
        TEXT,
        BOOLEAN,
        DATE,
        INSTANT,
        TIMESTAMP,
        OTHER;

        boolean isNumber() {
            return this == INTEGER || this == DECIMAL || this == DOUBLE;
        }
    }

    private record Term(String sql, Sort sort) {}

    private final Deque<String> tokens = new ArrayDeque<>();
    private final Schema schema;
    private final String inputQuote;
    private final String outputQuote;

    private PortableSql(String sql, Schema schema, String inputQuote, String outputQuote) {
        TOKEN.matcher(sql).results().forEach(token -> tokens.add(token.group(1)));
        this.schema = schema;
        this.inputQuote = inputQuote;
        this.outputQuote = outputQuote;
    }

    /** Fails with {@code UNSUPPORTED} if the meaning might change. */
    public static String fromSpark(String sql, Schema schema) {
        return new PortableSql(sql, schema, "`", "\"").translate().sql();
    }

    /** Fails with {@code UNSUPPORTED} if the meaning might change. */
    public static String conditionToSpark(String sql, Schema schema) {
        return condition(new PortableSql(sql, schema, "\"", "`").translate());
    }

    /** As {@link #conditionToSpark}, for the value of a column of this type. */
    public static String valueToSpark(String sql, DataType type, Schema schema) {
        Term value = new PortableSql(sql, schema, "\"", "`").translate();
        require(
                value.sort() == sortOf(type.kind()) && value.sort() != Sort.DECIMAL && value.sort() != Sort.OTHER,
                "storing " + sql + " as " + type);
        return value.sql();
    }

    private Term translate() {
        require(tokens.size() <= MAX_TOKENS, "so long an expression");
        Term whole = disjunction();
        require(tokens.isEmpty(), "'" + tokens.peek() + "'");
        return whole;
    }

    private Term disjunction() {
        Term left = conjunction();
        while (skip("OR")) {
            left = logical(left, "OR", conjunction());
        }
        return left;
    }

    private Term conjunction() {
        Term left = negation();
        while (skip("AND")) {
            left = logical(left, "AND", negation());
        }
        return left;
    }

    private static Term logical(Term left, String operator, Term right) {
        return new Term(condition(left) + " " + operator + " " + condition(right), Sort.BOOLEAN);
    }

    private static String condition(Term term) {
        require(term.sort() == Sort.BOOLEAN, term.sql() + " as a condition");
        return term.sql();
    }

    private Term negation() {
        return skip("NOT") ? new Term("NOT " + condition(negation()), Sort.BOOLEAN) : predicate();
    }

    private Term predicate() {
        Term left = sum();
        String rest;
        if (COMPARISONS.contains(peek())) {
            rest = next().replace("==", "=").replace("!=", "<>") + " " + comparable(left);
        } else if (skip("IS")) {
            rest = (skip("NOT") ? "IS NOT " : "IS ") + expect("NULL");
        } else if (List.of("NOT", "IN", "BETWEEN").contains(peek())) {
            rest = (skip("NOT") ? "NOT " : "") + membership(left);
        } else {
            return left;
        }
        return new Term(left.sql() + " " + rest, Sort.BOOLEAN);
    }

    private String membership(Term left) {
        if (skip("BETWEEN")) {
            return "BETWEEN " + comparable(left) + " " + expect("AND") + " " + comparable(left);
        }
        StringBuilder list = new StringBuilder(expect("IN") + " " + expect("(") + comparable(left));
        while (skip(",")) {
            list.append(", ").append(comparable(left));
        }
        return list + expect(")");
    }

    private String comparable(Term left) {
        Term right = sum();
        boolean alike = left.sort() == right.sort()
                ? left.sort() != Sort.OTHER
                : left.sort().isNumber() && right.sort().isNumber();
        require(alike, "comparing " + left.sql() + " with " + right.sql());
        return right.sql();
    }

    private Term sum() {
        Term left = product();
        while (peek().equals("+") || peek().equals("-")) {
            left = arithmetic(left, next(), product());
        }
        return left;
    }

    private Term product() {
        Term left = signed();
        while (peek().equals("*")) {
            left = arithmetic(left, next(), signed());
        }
        return left;
    }

    private static Term arithmetic(Term left, String operator, Term right) {
        String sql = left.sql() + " " + operator + " " + right.sql();
        boolean isDouble = left.sort() == Sort.DOUBLE || right.sort() == Sort.DOUBLE;
        boolean isInteger = left.sort() == Sort.INTEGER && right.sort() == Sort.INTEGER;
        require(left.sort().isNumber() && right.sort().isNumber() && (isDouble || isInteger), sql);
        return new Term(sql, isDouble ? Sort.DOUBLE : Sort.INTEGER);
    }

    private Term signed() {
        if (!skip("-")) {
            return primary();
        }
        Term operand = primary();
        require(operand.sort().isNumber(), "negating " + operand.sql());
        return new Term("-" + operand.sql(), operand.sort());
    }

    private Term primary() {
        String token = next();
        String word = token.toUpperCase(Locale.ROOT);
        if (token.equals("(")) {
            Term inner = disjunction();
            return new Term("(" + inner.sql() + expect(")"), inner.sort());
        }
        if (token.matches("[\\d.]{2,}|\\d")) {
            return new Term(token, token.contains(".") ? Sort.DECIMAL : Sort.INTEGER);
        }
        if (token.length() > 1 && token.startsWith("'")) {
            return new Term(token, Sort.TEXT);
        }
        if (word.equals("TRUE") || word.equals("FALSE")) {
            return new Term(word, Sort.BOOLEAN);
        }
        if (word.equals("DATE") && peek().matches("'\\d{4}-\\d\\d-\\d\\d'")) {
            return new Term("DATE " + next(), Sort.DATE);
        }
        return skip("(") ? call(word) : column(token);
    }

    private Term call(String function) {
        Term argument = disjunction();
        Sort sort = argument.sort();
        boolean hasDate = sort == Sort.DATE || sort == Sort.TIMESTAMP || sort == Sort.INSTANT;
        if (function.equals("CAST") && hasDate) {
            return new Term(
                    "CAST(" + argument.sql() + " " + expect("AS") + " " + expect("DATE") + expect(")"), Sort.DATE);
        }
        boolean isLength = (function.equals("LENGTH") || function.equals("CHAR_LENGTH")) && sort == Sort.TEXT;
        boolean isAbsolute = function.equals("ABS") && sort.isNumber();
        require(
                isLength || isAbsolute || (DATE_PARTS.contains(function) && hasDate),
                function + " of " + argument.sql());
        return new Term(function + "(" + argument.sql() + expect(")"), isAbsolute ? sort : Sort.INTEGER);
    }

    private Term column(String first) {
        Field field = member(schema.fields(), first);
        StringBuilder sql = new StringBuilder(quote(field));
        while (field.type().kind() == TypeKind.STRUCT && skip(".")) {
            field = member(field.type().children(), next());
            sql.append('.').append(quote(field));
        }
        return new Term(sql.toString(), sortOf(field.type().kind()));
    }

    private Field member(List<Field> members, String token) {
        boolean isQuoted = token.length() > 1 && token.startsWith(inputQuote);
        int index = new Schema(members)
                .indexOf(
                        isQuoted
                                ? token.substring(1, token.length() - 1).replace(inputQuote + inputQuote, inputQuote)
                                : token);
        require(index >= 0, "'" + token + "', which is not a column,");
        return members.get(index);
    }

    private String quote(Field field) {
        return outputQuote + field.name().replace(outputQuote, outputQuote + outputQuote) + outputQuote;
    }

    private static Sort sortOf(TypeKind kind) {
        return switch (kind) {
            case TINYINT, SMALLINT, INTEGER, BIGINT -> Sort.INTEGER;
            case DECIMAL -> Sort.DECIMAL;
            case DOUBLE -> Sort.DOUBLE;
            case VARCHAR -> Sort.TEXT;
            case BOOLEAN -> Sort.BOOLEAN;
            case DATE -> Sort.DATE;
            case TIMESTAMP -> Sort.TIMESTAMP;
            case TIMESTAMP_TZ -> Sort.INSTANT;
            default -> Sort.OTHER;
        };
    }

    private String peek() {
        return requireNonNullElse(tokens.peek(), "").toUpperCase(Locale.ROOT);
    }

    private String next() {
        require(!tokens.isEmpty(), "an unfinished expression");
        return tokens.remove();
    }

    private boolean skip(String word) {
        boolean found = peek().equals(word);
        if (found) {
            tokens.remove();
        }
        return found;
    }

    private String expect(String word) {
        require(skip(word), "'" + peek() + "' in place of " + word);
        return word;
    }

    private static void require(boolean holds, String what) {
        if (!holds) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    what + " is outside the SQL that Spark and Lakehouse are known to evaluate alike");
        }
    }
}
