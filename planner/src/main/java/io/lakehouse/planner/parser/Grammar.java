package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.AsOf;
import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.jspecify.annotations.Nullable;

/**
 * Joins the two halves of the query parser. Calcite's generated grammar reads the structure of queries and chains of
 * operators. It calls back here for terms, FROM items and select lists, whose parsers call it in turn.
 */
final class Grammar {
    private final QueryGrammar generated;
    private final Cursor cursor;
    private final Nesting nesting = new Nesting();
    private final TypeParser types;
    private final TermParser terms;
    private final FromItemParser fromItems;
    private final ClauseParser clauses;
    private int parameterCount;

    Grammar(String text) {
        generated = new QueryGrammar(new TokenSource(text));
        generated.setUnquotedCasing(Casing.UNCHANGED);
        generated.setQuotedCasing(Casing.UNCHANGED);
        generated.setIdentifierMaxLength(Integer.MAX_VALUE);
        generated.setConformance(SqlConformanceEnum.LENIENT);
        generated.grammar = this;
        cursor = new Cursor(text, generated);
        types = new TypeParser(cursor, nesting);
        terms = new TermParser(this, cursor, types);
        fromItems = new FromItemParser(this, cursor);
        clauses = new ClauseParser(this, cursor);
    }

    Cursor cursor() {
        return cursor;
    }

    int parameterCount() {
        return parameterCount;
    }

    boolean isDeep() {
        return nesting.isDeep();
    }

    SqlNode nextParameter(Lexeme mark) {
        return new SqlDynamicParam(parameterCount++, mark.position());
    }

    DataType type() {
        return types.type();
    }

    SqlNode expression() {
        // Long lists of literals are common, and need none of the grammar's looking ahead.
        Lexeme first = cursor.peek();
        if ((first.isNumber() || first.isString() || first.is("?"))
                && cursor.peek(1).isAny(",", ")")) {
            return terms.term(cursor.next());
        }
        return run(generated::ScalarExpression);
    }

    SqlNode queryOrExpression() {
        return run(generated::QueryOrScalarExpression);
    }

    SqlNode query() {
        Lexeme first = cursor.peek();
        if (!atQuery() && !first.is("(")) {
            throw cursor.expected("a query");
        }
        SqlNode query = queryOrExpression();
        if (!query.isA(SqlKind.QUERY)) {
            throw first.error("Expected a query, but found an expression.");
        }
        return query;
    }

    /** Whether a query that is not in parentheses starts here. */
    boolean atQuery() {
        return cursor.peek().isAny("SELECT", "WITH")
                || cursor.peek().kind == QueryGrammarConstants.VALUES
                || (cursor.at("TABLE") && !cursor.peek(1).is("("));
    }

    /** A term with its signs, and no other operator. */
    SqlNode operand() {
        Lexeme first = cursor.peek();
        if (cursor.skip("-")) {
            return SqlStdOperatorTable.UNARY_MINUS.createCall(first.position(), term(cursor.next()));
        }
        return term(cursor.next());
    }

    SqlNode fromClause() {
        return run(generated::FromClause);
    }

    SqlNode fromItem() {
        return run(generated::TableRef);
    }

    SqlNode joins(SqlNode first) {
        return run(() -> generated.Joins(first));
    }

    SqlNode queryTail(SqlNode first) {
        return run(() -> generated.QueryTail(first));
    }

    List<SqlNode> orderBy() {
        return run(() -> generated.OrderBy(true));
    }

    /** The items of a WITH clause. */
    SqlNodeList withList() {
        return run(generated::WithList);
    }

    @Nullable
    AsOf asOf() {
        return fromItems.asOf();
    }

    /** Checks that nothing but semicolons is left. */
    void expectEnd() {
        if (!cursor.peek().isEnd() && !cursor.at(";")) {
            throw cursor.expected("the end of the statement");
        }
        while (cursor.at(";")) {
            cursor.next();
        }
        if (!cursor.peek().isEnd()) {
            throw cursor.peek().error("Expected one statement, but found another after the semicolon.");
        }
    }

    // The generated grammar calls the methods below. A token that it passes has been consumed.

    SqlNode term(Lexeme first) {
        return nested(first, () -> terms.term(first));
    }

    SqlNode reduce(List<Object> chain) {
        return OperatorChains.reduce(chain, nesting);
    }

    SqlNode fromItem(Lexeme first, boolean lateral) {
        return nested(first, () -> fromItems.item(first, lateral));
    }

    SqlNode withItemQuery() {
        return nested(cursor.peek(), clauses::withItemQuery);
    }

    SqlNode row(Lexeme parenthesis) {
        return nested(parenthesis, () -> clauses.row(parenthesis));
    }

    SelectListParser.SelectList selectList() {
        return new SelectListParser(this, cursor).selectList();
    }

    SqlNodeList namedWindows() {
        return new WindowParser(this).namedWindows();
    }

    SqlNode orderedAndLimited(SqlNode query, SqlNodeList orderBy) {
        return clauses.orderedAndLimited(query, orderBy);
    }

    private SqlNode nested(Lexeme first, Supplier<SqlNode> parser) {
        nesting.enter(first.position());
        SqlNode node = parser.get();
        nesting.leave();
        return node;
    }

    private <T> T run(Production<T> production) {
        try {
            return production.parse();
        } catch (ParseException failure) {
            throw SyntaxErrors.of(failure, cursor);
        } catch (CalciteContextException failure) {
            throw SyntaxErrors.of(failure);
        }
    }

    private interface Production<T> {
        T parse() throws ParseException;
    }
}
