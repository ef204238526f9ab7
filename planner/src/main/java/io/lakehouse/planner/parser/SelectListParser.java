package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Form;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** What stands between SELECT and FROM. */
final class SelectListParser {
    /** The keywords, which are DISTINCT or none, and the items. */
    record SelectList(SqlNodeList keywords, SqlNodeList items) {}

    private final Grammar grammar;
    private final Cursor cursor;

    SelectListParser(Grammar grammar, Cursor cursor) {
        this.grammar = grammar;
        this.cursor = cursor;
    }

    SelectList selectList() {
        SqlParserPos position = cursor.peek().position();
        SqlNodeList keywords = new SqlNodeList(position);
        SqlNodeList items = new SqlNodeList(position);
        if (cursor.skip("DISTINCT", "ON")) {
            items.add(new Form.DistinctOn(cursor.parenthesized(grammar::expression)).at(position));
        } else if (cursor.skip("DISTINCT")) {
            keywords.add(SqlSelectKeyword.DISTINCT.symbol(position));
        } else {
            cursor.skip("ALL");
        }
        items.addAll(cursor.commaSeparated(this::item));
        if (cursor.at("INTO")) {
            throw cursor.peek().unsupported("SELECT INTO (use CREATE TABLE .. AS SELECT)");
        }
        return new SelectList(keywords, items);
    }

    private SqlNode item() {
        Lexeme first = cursor.peek();
        if (atStar()) {
            return star().at(first.position());
        }
        SqlNode value = grammar.expression();
        SqlParserPos aliasPosition = cursor.peek().position();
        String alias;
        if (cursor.skip("AS")) {
            alias = cursor.peek().isString() ? cursor.string() : cursor.at("FROM") ? cursor.name() : cursor.anyName();
        } else if (cursor.peek().isName()) {
            alias = cursor.name();
        } else if (value instanceof SqlIdentifier) {
            return value;
        } else {
            return new Form.Unnamed(value, cursor.compactTextFrom(first)).at(first.position());
        }
        return SqlStdOperatorTable.AS.createCall(first.position(), value, new SqlIdentifier(alias, aliasPosition));
    }

    private boolean atStar() {
        Lexeme token = cursor.peek();
        while (token.isName() && cursor.after(token).is(".")) {
            token = cursor.after(cursor.after(token));
        }
        return token.is("*");
    }

    private Form star() {
        List<String> qualifier = new ArrayList<>();
        while (!cursor.skip("*")) {
            qualifier.add(cursor.name());
            cursor.expect(".");
        }
        List<String> excluded = List.of();
        boolean exceptList = cursor.at("EXCEPT", "(") && cursor.peek(2).isName();
        if (exceptList || cursor.at("EXCLUDE")) {
            cursor.next();
            excluded = cursor.at("(") ? cursor.parenthesized(cursor::name) : List.of(cursor.name());
        }
        Map<String, SqlNode> replaced = new LinkedHashMap<>();
        if (cursor.skip("REPLACE", "(")) {
            do {
                SqlNode value = grammar.expression();
                cursor.expect("AS");
                replaced.put(cursor.name(), value);
            } while (cursor.accept(","));
            cursor.expect(")");
        }
        return new Form.Star(qualifier, excluded, replaced);
    }
}
