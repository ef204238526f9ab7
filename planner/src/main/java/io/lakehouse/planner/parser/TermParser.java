package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** One operand of an expression, with the subscripts, fields and casts that follow it. */
final class TermParser {
    private final Grammar grammar;
    private final Cursor cursor;

    private final LiteralParser literals;
    private final CallParser calls;

    /** Where the colons of slices start, which would otherwise be read as reaching into a variant. */
    private final Set<Integer> sliceColons = new HashSet<>();

    TermParser(Grammar grammar, Cursor cursor, TypeParser types) {
        this.grammar = grammar;
        this.cursor = cursor;

        this.literals = new LiteralParser(grammar, cursor, types);
        this.calls = new CallParser(grammar, cursor, types);
    }

    SqlNode term(Lexeme first) {
        SqlNode term = suffixed(first);
        while (cursor.skip("AT", "TIME", "ZONE")) {
            term = Form.Call.of("at_timezone", List.of(term, suffixed(cursor.next())))
                    .at(first.position());
        }
        return term;
    }

    private SqlNode suffixed(Lexeme first) {
        SqlNode term = primary(first);
        while (true) {
            Form form;
            if (cursor.skip("::")) {
                form = calls.castTo(term, false, first);
            } else if (cursor.skip("[")) {
                form = subscript(term);
            } else if (cursor.skip(".") || (!sliceColons.contains(cursor.peek().start) && cursor.skip(":"))) {
                form = new Form.Member(term, cursor.name());
            } else {
                return term;
            }
            term = form.at(first.position());
        }
    }

    private Form subscript(SqlNode value) {
        noteSliceColon();
        SqlNode index = cursor.at(":") ? new Form.Constant(DataType.INTEGER, 1).node() : grammar.expression();
        Form form = new Form.Subscript(value, index);
        if (cursor.skip(":")) {
            SqlNode last = cursor.at("]") ? new Form.Constant(DataType.INTEGER, -1).node() : grammar.expression();
            form = Form.Call.of("array_slice", List.of(value, index, last));
        }
        cursor.expect("]");
        return form;
    }

    private void noteSliceColon() {
        int depth = 0;
        for (Lexeme token = cursor.peek(); depth >= 0 && !token.isEnd(); token = cursor.after(token)) {
            if (depth == 0 && token.is(":")) {
                sliceColons.add(token.start);
                return;
            }
            if (token.isAny("(", "[", "{")) {
                depth++;
            } else if (token.isAny(")", "]", "}")) {
                depth--;
            }
        }
    }

    private SqlNode primary(Lexeme first) {
        SqlParserPos position = first.position();
        return switch (first.kind) {
            case QueryGrammarConstants.DECIMAL_NUMERIC_LITERAL -> exactNumber(first);
            case QueryGrammarConstants.APPROX_NUMERIC_LITERAL -> approximateNumber(first);
            case QueryGrammarConstants.QUOTED_STRING -> string(first);
            case QueryGrammarConstants.BINARY_STRING_LITERAL -> binary(first);
            case QueryGrammarConstants.NULL -> SqlLiteral.createNull(position);
            case QueryGrammarConstants.TRUE -> SqlLiteral.createBoolean(true, position);
            case QueryGrammarConstants.FALSE -> SqlLiteral.createBoolean(false, position);
            case QueryGrammarConstants.HOOK -> grammar.nextParameter(first);
            case QueryGrammarConstants.CASE -> caseExpression(position);
            case QueryGrammarConstants.LPAREN -> parenthesized(position);
            case QueryGrammarConstants.LBRACKET ->
                Form.Call.of("array", elements()).at(position);
            case QueryGrammarConstants.LBRACE -> braces(first);
            default -> startingWithName(first);
        };
    }

    private SqlNode startingWithName(Lexeme first) {
        if (!first.isName()) {
            throw cursor.mismatch(first, List.of("an expression"));
        }
        if (first.is("DEFAULT") && !cursor.at(".")) {
            return SqlStdOperatorTable.DEFAULT.createCall(first.position());
        }
        SqlNode literal = literals.typedLiteral(first);
        if (literal != null) {
            return literal;
        }
        if (cursor.at("(")) {
            return calls.call(first, false);
        }
        if (first.is("PG_CATALOG") && cursor.peek(2).is("(") && cursor.skip(".")) {
            return calls.call(cursor.next(), false);
        }
        if (first.isAny("ARRAY", "MAP") && cursor.skip("[")) {
            return Form.Call.of(first.spelling.toLowerCase(Locale.ROOT), elements())
                    .at(first.position());
        }
        List<String> name = new ArrayList<>(List.of(first.name()));
        while (cursor.skip(".")) {
            name.add(cursor.name());
        }
        return new SqlIdentifier(name, first.position().withQuoting(first.isQuotedName()));
    }

    private SqlNode exactNumber(Lexeme token) {
        BigDecimal value = token.image.length() > 2 * DataType.MAX_PRECISION ? null : new BigDecimal(token.image);
        if (value == null || Math.max(value.precision(), value.scale()) > DataType.MAX_PRECISION) {
            return approximateNumber(token);
        }
        return SqlLiteral.createExactNumeric(token.image, token.position());
    }

    private static SqlNode approximateNumber(Lexeme token) {
        double value = Double.parseDouble(token.image);
        if (Double.isInfinite(value)) {
            throw Places.error(
                    ErrorCode.NUMERIC_OVERFLOW, token.position(), Cursor.shorten(token.image) + " does not fit DOUBLE");
        }
        return new Form.Constant(DataType.DOUBLE, value).at(token.position());
    }

    /** A string goes on in a string that starts on a later line. */
    private SqlNode string(Lexeme first) {
        StringBuilder value = new StringBuilder(first.image);
        Lexeme last = first;
        while (cursor.peek().isString() && cursor.peek().beginLine > last.beginLine) {
            last = cursor.next();
            value.append(last.image);
        }
        return SqlLiteral.createCharString(value.toString(), first.position());
    }

    private static SqlNode binary(Lexeme token) {
        String digits = token.image.replace(" ", "");
        if (digits.length() % 2 != 0 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw token.error("A binary literal needs pairs of hexadecimal digits.");
        }
        return new Form.Constant(DataType.VARBINARY, new Bytes(HexFormat.of().parseHex(digits))).at(token.position());
    }

    private SqlNode parenthesized(SqlParserPos position) {
        List<SqlNode> values = new ArrayList<>(List.of(grammar.queryOrExpression()));
        while (cursor.skip(",")) {
            values.add(grammar.expression());
        }
        cursor.expect(")");
        return values.size() == 1 ? values.get(0) : new Form.Row(values, List.of()).at(position);
    }

    private List<SqlNode> elements() {
        List<SqlNode> elements = cursor.at("]") ? List.of() : cursor.commaSeparated(grammar::expression);
        cursor.expect("]");
        return elements;
    }

    private SqlNode caseExpression(SqlParserPos position) {
        SqlNode operand = cursor.at("WHEN") ? null : grammar.expression();
        List<SqlNode> whens = new ArrayList<>();
        List<SqlNode> thens = new ArrayList<>();
        cursor.expect("WHEN");
        do {
            whens.add(grammar.expression());
            cursor.expect("THEN");
            thens.add(grammar.expression());
        } while (cursor.accept("WHEN"));
        SqlNode otherwise = cursor.accept("ELSE") ? grammar.expression() : null;
        cursor.expect("END");
        if (operand != null) {
            return new Form.SimpleCase(operand, whens, thens, otherwise).at(position);
        }
        return new SqlCase(
                position, null, new SqlNodeList(whens, position), new SqlNodeList(thens, position), otherwise);
    }

    /** A JDBC escape, or a struct literal such as <code>{a: 1, 'b': 2}</code>. */
    private SqlNode braces(Lexeme brace) {
        SqlNode inner;
        if (cursor.peek(1).is(":")) {
            inner = structLiteral().at(brace.position());
        } else if (cursor.accept("FN")) {
            inner = cursor.peek(1).is("(") ? calls.call(cursor.next(), true) : grammar.expression();
        } else if (cursor.accept("D")) {
            inner = LiteralParser.literal(cursor.string(), DataType.DATE, brace);
        } else if (cursor.accept("T")) {
            inner = LiteralParser.literal(cursor.string(), DataType.TIME, brace);
        } else {
            cursor.expect("TS");
            inner = LiteralParser.literal(cursor.string(), DataType.TIMESTAMP, brace);
        }
        cursor.expect("}");
        return inner;
    }

    private Form structLiteral() {
        List<String> names = new ArrayList<>();
        List<SqlNode> values = new ArrayList<>();
        do {
            names.add(cursor.peek().isString() ? cursor.string() : cursor.anyName());
            cursor.expect(":");
            values.add(grammar.expression());
        } while (cursor.accept(","));
        return new Form.Row(values, names);
    }
}
