package io.lakehouse.planner.parser;

import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;

/** Function calls. Those that the standard writes with keywords between their arguments become ordinary calls. */
final class CallParser {
    private final Grammar grammar;
    private final Cursor cursor;
    private final TypeParser types;

    CallParser(Grammar grammar, Cursor cursor, TypeParser types) {
        this.grammar = grammar;
        this.cursor = cursor;
        this.types = types;
    }

    /** A cast to the type that comes next. JSON and a length are no types of ours, but they shape the text. */
    Form castTo(SqlNode value, boolean nullOnFailure, Lexeme place) {
        boolean json = cursor.peek().isAny("JSON", "JSONB");
        int parenthesis = cursor.peek(1).is("VARYING") ? 2 : 1;
        Lexeme length = cursor.peek(parenthesis).is("(") ? cursor.peek(parenthesis + 1) : null;
        DataType type = types.type();
        Form cast = cast(value, type, nullOnFailure, place);
        if (type.kind() != TypeKind.VARCHAR) {
            return cast;
        }
        if (json) {
            return new Form.JsonCast(value, nullOnFailure);
        }
        return length == null ? cast : new Form.Shortened(cast.at(place.position()), Integer.parseInt(length.image));
    }

    /** A cast. The text of a string decides which kind of interval it is cast to. */
    private static Form cast(SqlNode value, DataType type, boolean nullOnFailure, Lexeme place) {
        if (!nullOnFailure
                && type.kind() == TypeKind.INTERVAL_DAY_TIME
                && value instanceof SqlCharStringLiteral string
                && string.getValueAs(String.class).chars().anyMatch(Character::isLetter)) {
            IntervalAmount amount = new IntervalAmount(place);
            amount.addPhrase(string.getValueAs(String.class));
            return amount.toForm();
        }
        boolean ofMonths = type.kind() == TypeKind.INTERVAL_DAY_TIME && endsInUnitOfMonths(value);
        return new Form.Cast(value, ofMonths ? DataType.INTERVAL_YEAR_MONTH : type.plain(), nullOnFailure);
    }

    /** As in {@code (n || ' months')::INTERVAL}. */
    private static boolean endsInUnitOfMonths(SqlNode value) {
        if (!(value instanceof SqlCall call
                && call.getOperator().getName().equals("||")
                && call.operand(1) instanceof SqlCharStringLiteral ending)) {
            return false;
        }
        IntervalUnit unit =
                IntervalUnit.named(ending.getValueAs(String.class).strip().toUpperCase(Locale.ROOT));
        return unit != null && unit.type().kind() == TypeKind.INTERVAL_YEAR_MONTH;
    }

    /** The call whose name has been consumed, and whose parenthesis comes next. */
    SqlNode call(Lexeme name, boolean jdbcEscape) {
        cursor.expect("(");
        Form special = switch (name.spelling) {
            case "CAST" -> castCall(name, false);
            case "TRY_CAST", "SAFE_CAST" -> castCall(name, true);
            case "CONVERT" -> convert(name);
            case "ROW", "STRUCT" -> row(name);
            case "EXTRACT" -> extract();
            case "POSITION" -> position();
            case "TRIM" -> trim();
            case "ARRAY" -> grammar.atQuery() ? new Form.ArrayOfQuery(grammar.query()) : null;
            default -> null;
        };
        if (special == null) {
            return ordinary(name, jdbcEscape).at(name.position());
        }
        cursor.expect(")");
        return special.at(name.position());
    }

    private Form castCall(Lexeme name, boolean nullOnFailure) {
        SqlNode value = grammar.expression();
        cursor.expect("AS");
        return castTo(value, nullOnFailure, name);
    }

    private Form convert(Lexeme name) {
        SqlNode value = grammar.expression();
        cursor.expect(",");
        return cast(value, types.jdbcType(), false, name);
    }

    /** Spark's STRUCT(..) names a field after its column; either form takes {@code value AS name}. */
    private Form row(Lexeme name) {
        List<SqlNode> values = new ArrayList<>();
        List<String> names = new ArrayList<>();
        do {
            SqlNode value = grammar.expression();
            values.add(value);
            if (cursor.skip("AS")) {
                names.add(cursor.anyName());
            } else if (name.is("STRUCT") && value instanceof SqlIdentifier column) {
                names.add(column.names.get(column.names.size() - 1));
            } else {
                names.add("");
            }
        } while (cursor.accept(","));
        return new Form.Row(values, names.stream().allMatch(String::isEmpty) ? List.of() : names);
    }

    private Form extract() {
        SqlNode field = unit();
        if (!cursor.skip(",")) {
            cursor.expect("FROM");
        }
        return Form.Call.of("date_part", List.of(field, grammar.expression()));
    }

    private SqlNode unit() {
        Lexeme token = cursor.peek();
        String unit = token.isString() ? cursor.string() : cursor.name().toLowerCase(Locale.ROOT);
        String bare = unit.replaceFirst("^sql_tsi_", "");
        return SqlLiteral.createCharString(bare.equals("frac_second") ? "nanosecond" : bare, token.position());
    }

    /** The first argument cannot be any expression, since that would take the IN for its own. */
    private Form position() {
        SqlNode needle = grammar.operand();
        while (cursor.at("||")) {
            SqlOperator concatenation = OperatorChains.binaryOperator(cursor.next());
            needle = concatenation.createCall(needle.getParserPosition(), needle, grammar.operand());
        }
        if (!cursor.skip(",")) {
            cursor.expect("IN");
        }
        return Form.Call.of("strpos", List.of(grammar.expression(), needle));
    }

    private Form trim() {
        String function = "trim";
        if (cursor.peek().isAny("BOTH", "LEADING", "TRAILING")
                && !cursor.peek(1).isAny(")", ",")) {
            Lexeme side = cursor.next();
            function = side.is("LEADING") ? "ltrim" : side.is("TRAILING") ? "rtrim" : function;
        }
        cursor.skip("FROM");
        List<SqlNode> arguments = new ArrayList<>(List.of(grammar.expression()));
        if (cursor.skip("FROM")) {
            arguments.add(0, grammar.expression());
        } else if (cursor.skip(",")) {
            arguments.add(grammar.expression());
        }
        return Form.Call.of(function, arguments);
    }

    private Form ordinary(Lexeme name, boolean jdbcEscape) {
        boolean distinct = cursor.skip("DISTINCT");
        if (!distinct) {
            cursor.skip("ALL");
        }
        boolean star = name.is("COUNT") && !distinct && cursor.skip("*");
        List<SqlNode> arguments = star || cursor.at(")") ? List.of() : arguments(name);
        boolean ignoreNulls = ignoreNulls();
        List<SqlNode> orderBy = cursor.at("ORDER") ? grammar.orderBy() : List.of();
        ignoreNulls |= ignoreNulls();
        cursor.expect(")");

        boolean withinGroup = orderBy.isEmpty() && cursor.skip("WITHIN", "GROUP", "(");
        if (withinGroup) {
            orderBy = grammar.orderBy();
            cursor.expect(")");
        }
        SqlNode filter = null;
        if (cursor.skip("FILTER", "(")) {
            cursor.expect("WHERE");
            filter = grammar.expression();
            cursor.expect(")");
        }
        ignoreNulls |= ignoreNulls();
        Form.Modifiers modifiers = new Form.Modifiers(
                distinct, List.copyOf(orderBy), withinGroup, ignoreNulls, filter, new WindowParser(grammar).over());
        return new Form.Call(name.name().toLowerCase(Locale.ROOT), arguments, modifiers, jdbcEscape);
    }

    private List<SqlNode> arguments(Lexeme name) {
        if (grammar.atQuery()) {

            return List.of(grammar.query());
        }
        List<SqlNode> arguments = new ArrayList<>(List.of(atBareUnit(name) ? unit() : grammar.expression()));
        if (name.isAny("SUBSTRING", "SUBSTR", "OVERLAY") && !cursor.at(",")) {
            if (cursor.at("FOR")) {
                arguments.add(SqlLiteral.createExactNumeric("1", name.position()));
            }
            for (String keyword : List.of("PLACING", "FROM", "FOR")) {
                if (cursor.skip(keyword)) {
                    arguments.add(grammar.expression());
                }
            }
        }
        while (cursor.accept(",")) {
            arguments.add(atLambda(name, arguments.size()) ? lambda() : grammar.expression());
        }
        return arguments;
    }

    /** The arrow is a JSON operator too, so only the function can tell which is meant. */
    private boolean atLambda(Lexeme function, int position) {
        return BuiltinFunctions.registry()
                .find(function.name())
                .map(FunctionDefinition::lambdas)
                .filter(lambdas -> position >= lambdas.valueCount())
                .isPresent();
    }

    private SqlNode lambda() {
        Lexeme first = cursor.peek();
        List<String> parameters = cursor.at("(") ? cursor.parenthesized(cursor::name) : List.of(cursor.name());
        cursor.expect("->");
        return new Form.Lambda(parameters, grammar.expression()).at(first.position());
    }

    /** Whether the first argument is a unit with no quotes, as in {@code timestampadd(DAY, 1, ts)}. */
    private boolean atBareUnit(Lexeme function) {
        Lexeme first = cursor.peek();
        if (!first.word || !cursor.peek(1).is(",")) {
            return false;
        }
        return function.isAny("TIMESTAMPADD", "TIMESTAMPDIFF")
                || (function.isAny("DATEADD", "DATEDIFF", "DATE_TRUNC", "DATE_PART")
                        && IntervalUnit.named(first.spelling) != null
                        && (!function.is("DATEDIFF") || !cursor.peek(3).is(")")));
    }

    private boolean ignoreNulls() {
        return !cursor.skip("RESPECT", "NULLS") && cursor.skip("IGNORE", "NULLS");
    }
}
