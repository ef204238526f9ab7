package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.AsOf;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** One item of a FROM clause with its alias: a table, a function, or a query or join in parentheses. */
final class FromItemParser {
    /** Words that begin a clause which we lack. Taking one for an alias would make the error hard to read. */
    private static final String[] UNSUPPORTED_CLAUSES = {"TABLESAMPLE", "PIVOT", "UNPIVOT", "MATCH_RECOGNIZE"};

    private final Grammar grammar;
    private final Cursor cursor;

    FromItemParser(Grammar grammar, Cursor cursor) {
        this.grammar = grammar;
        this.cursor = cursor;
    }

    SqlNode item(Lexeme first, boolean lateral) {
        if (first.is("LATERAL")) {
            return item(cursor.next(), true);
        }
        SqlNode item = unaliased(first);
        if (lateral) {
            item = SqlStdOperatorTable.LATERAL.createCall(first.position(), item);
        }
        refuseUnsupportedClause();
        item = aliased(item);
        refuseUnsupportedClause();
        return item;
    }

    /** {@code [FOR] VERSION|TIMESTAMP AS OF value}, or null if that does not come next. */
    @Nullable
    AsOf asOf() {
        int start = cursor.at("FOR") ? 1 : 0;
        Lexeme word = cursor.peek(start);
        boolean version = word.isAny("VERSION", "SYSTEM_VERSION");
        if (!(version || word.isAny("TIMESTAMP", "SYSTEM_TIME"))
                || (start == 0 && !cursor.peek(1).is("AS"))) {
            return null;
        }
        cursor.skip("FOR");
        cursor.next();
        cursor.expect("AS", "OF");
        return new AsOf(version ? AsOf.Kind.VERSION : AsOf.Kind.TIMESTAMP, grammar.expression());
    }

    private SqlNode unaliased(Lexeme first) {
        if (first.is("(")) {
            return parenthesized();
        }
        if (first.kind == QueryGrammarConstants.VALUES) {
            return SqlStdOperatorTable.VALUES.createCall(first.position(), cursor.commaSeparated(this::row));
        }
        if (first.is("TABLE")) {
            cursor.expect("(");
            Lexeme name = cursor.peek();
            SqlNode call = function(cursor.name(), name);
            cursor.expect(")");
            return call;
        }
        if (first.isString()) {
            throw first.error("Expected a table, but found a string. To read a file, use a function such as "
                    + "read_parquet('..').");
        }
        if (!first.isName()) {
            throw cursor.mismatch(first, List.of("a table"));
        }
        if (cursor.at("(")) {
            return function(first.name(), first);
        }
        List<String> name = new ArrayList<>(List.of(first.name()));
        while (cursor.skip(".")) {
            name.add(cursor.name());
        }
        AsOf asOf = asOf();
        return asOf == null
                ? new SqlIdentifier(name, first.position())
                : new Form.TableAsOf(new QualifiedName(name), asOf).at(first.position());
    }

    /** Spark lets VALUES stand in FROM with no parentheses around it. */
    private SqlNode row() {
        return cursor.at("(") ? grammar.row(cursor.next()) : ClauseParser.rowOf(grammar.expression());
    }

    private SqlNode parenthesized() {
        SqlNode inner = grammar.atQuery() ? grammar.query() : grammar.joins(grammar.fromItem());
        if (inner.isA(SqlKind.QUERY)) {
            inner = grammar.queryTail(inner);
        }
        cursor.expect(")");
        return inner;
    }

    private SqlNode function(String name, Lexeme first) {
        List<SqlNode> arguments = new ArrayList<>();
        Map<String, SqlNode> named = new LinkedHashMap<>();
        cursor.expect("(");
        if (!cursor.at(")")) {
            do {
                Lexeme argument = cursor.peek();
                if (argument.isName() && cursor.peek(1).isAny("=>", "=")) {
                    String key = cursor.name().toLowerCase(Locale.ROOT);
                    cursor.next();
                    if (named.put(key, grammar.expression()) != null) {
                        throw argument.error("The argument '" + key + "' is given twice.");
                    }
                } else {
                    arguments.add(grammar.expression());
                }
            } while (cursor.accept(","));
        }
        cursor.expect(")");
        boolean withOrdinality = cursor.skip("WITH", "ORDINALITY");
        return new Form.TableFunction(name.toLowerCase(Locale.ROOT), arguments, named, withOrdinality)
                .at(first.position());
    }

    private SqlNode aliased(SqlNode item) {
        if (!cursor.skip("AS") && !cursor.peek().isName()) {
            return item;
        }
        List<SqlNode> operands = new ArrayList<>(List.of(item, identifier()));
        if (cursor.at("(")) {
            operands.addAll(cursor.parenthesized(this::identifier));
        }
        return SqlStdOperatorTable.AS.createCall(item.getParserPosition(), operands);
    }

    private SqlNode identifier() {
        SqlParserPos position = cursor.peek().position();
        return new SqlIdentifier(cursor.name(), position);
    }

    private void refuseUnsupportedClause() {
        Lexeme next = cursor.peek();
        boolean clause = cursor.peek(1).isAny("(", "BERNOULLI", "SYSTEM", "INCLUDE", "EXCLUDE");
        if ((next.isAny(UNSUPPORTED_CLAUSES) && clause) || next.kind == QueryGrammarConstants.ASOF) {
            throw next.unsupported(next.spelling);
        }
        if (cursor.at("LATERAL", "VIEW")) {
            throw next.unsupported("LATERAL VIEW (use CROSS JOIN UNNEST)");
        }
    }
}
