package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import java.util.List;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The small clauses of a query: row limits, the rows of VALUES and the body of a WITH item. */
final class ClauseParser {
    private final Grammar grammar;
    private final Cursor cursor;

    ClauseParser(Grammar grammar, Cursor cursor) {
        this.grammar = grammar;
        this.cursor = cursor;
    }

    /** A row of VALUES that is not in parentheses: {@code ROW(..)}, or a single value. */
    static SqlNode rowOf(SqlNode value) {
        List<SqlNode> cells =
                FormNode.formOf(value) instanceof Form.Row row && row.names().isEmpty() ? row.values() : List.of(value);
        return SqlStdOperatorTable.ROW.createCall(value.getParserPosition(), cells);
    }

    SqlNode row(Lexeme parenthesis) {
        List<SqlNode> cells = grammar.atQuery() ? List.of(grammar.query()) : cursor.commaSeparated(grammar::expression);
        cursor.expect(")");
        return SqlStdOperatorTable.ROW.createCall(parenthesis.position(), cells);
    }

    SqlNode withItemQuery() {
        if (!cursor.skip("MATERIALIZED")) {
            cursor.skip("NOT", "MATERIALIZED");
        }
        cursor.expect("(");
        SqlNode query = grammar.query();
        cursor.expect(")");
        return query;
    }

    SqlNode orderedAndLimited(SqlNode query, SqlNodeList orderBy) {
        SqlNode offset = offset();
        SqlNode limit = null;
        if (cursor.skip("LIMIT")) {
            limit = cursor.skip("ALL") || cursor.skip("NULL") ? null : grammar.expression();
        } else if (cursor.skip("FETCH")) {
            limit = fetchCount();
        }
        if (offset == null) {
            offset = offset();
        }
        if (orderBy.isEmpty() && offset == null && limit == null) {
            return query;
        }
        return new SqlOrderBy(query.getParserPosition(), query, orderBy, offset, limit);
    }

    private @Nullable SqlNode offset() {
        if (!cursor.skip("OFFSET")) {
            return null;
        }
        SqlNode count = grammar.expression();
        if (!cursor.skip("ROWS")) {
            cursor.skip("ROW");
        }
        return count;
    }

    private SqlNode fetchCount() {
        if (!cursor.acceptAny("FIRST", "NEXT")) {
            throw cursor.unexpected();
        }
        SqlNode count = cursor.peek().isAny("ROW", "ROWS")
                ? SqlLiteral.createExactNumeric("1", cursor.peek().position())
                : grammar.expression();
        if (!cursor.acceptAny("ROWS", "ROW")) {
            throw cursor.unexpected();
        }
        if (cursor.accept("WITH", "TIES")) {
            return new Form.WithTies(count).at(count.getParserPosition());
        }
        cursor.expect("ONLY");
        return count;
    }
}
