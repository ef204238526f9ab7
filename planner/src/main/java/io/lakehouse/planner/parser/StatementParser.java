package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.AsOf;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.SortTerm;
import io.lakehouse.planner.syntax.Statement;
import io.lakehouse.planner.syntax.Upkeep;
import io.lakehouse.storage.error.Suggestions;
import java.time.Duration;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;

/** Tells statements apart by their first word, and parses EXPLAIN and the statements of upkeep. */
final class StatementParser {
    private static final List<String> FIRST_WORDS = List.of(
            "SELECT",
            "WITH",
            "VALUES",
            "INSERT",
            "UPDATE",
            "DELETE",
            "MERGE",
            "TRUNCATE",
            "COPY",
            "CREATE",
            "ALTER",
            "DROP",
            "UNDROP",
            "COMMENT",
            "RESTORE",
            "OPTIMIZE",
            "VACUUM",
            "EXPLAIN",
            "SHOW",
            "DESCRIBE",
            "BEGIN",
            "COMMIT",
            "ROLLBACK",
            "SET",
            "RESET",
            "USE");

    private final Grammar grammar;
    private final Cursor cursor;
    private final TableClauses clauses;

    StatementParser(Grammar grammar) {
        this.grammar = grammar;
        this.cursor = grammar.cursor();
        this.clauses = new TableClauses(grammar);
    }

    Statement statement() {
        if (cursor.at("WITH")) {
            return with();
        }
        if (grammar.atQuery() || cursor.at("(")) {
            return new Statement.Query(grammar.query());
        }
        Lexeme first = cursor.next();
        return switch (first.spelling) {
            case "INSERT", "UPDATE", "DELETE", "MERGE", "TRUNCATE", "COPY" ->
                new DataChangeParser(grammar).statement(first);
            case "CREATE", "REPLACE", "DROP", "UNDROP", "CONVERT" -> new DefinitionParser(grammar).statement(first);
            case "ALTER" -> new AlterParser(grammar).alter();
            case "COMMENT" -> new AlterParser(grammar).commentOn();
            case "BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SET", "RESET", "USE", "ATTACH", "DETACH" ->
                new SessionParser(cursor).statement(first);
            case "SHOW" -> new InspectionParser(grammar).show();
            case "DESCRIBE", "DESC" -> new InspectionParser(grammar).describe();
            case "EXPLAIN" -> explain();
            case "CALL" -> new ProcedureParser(cursor).call(first);
            case "RESTORE" -> restore();
            case "OPTIMIZE" -> optimize();
            case "VACUUM" -> vacuum();
            default ->
                throw first.error(
                        first.isEnd()
                                ? "The statement is empty."
                                : "Expected a statement such as SELECT, but found " + Cursor.shorten(first.image) + "."
                                        + Suggestions.didYouMean(first.image, FIRST_WORDS));
        };
    }

    /** A WITH clause may stand before INSERT, and then belongs to its query. */
    private Statement with() {
        SqlNodeList items = grammar.withList();
        Lexeme next = cursor.peek();
        if (next.isAny("UPDATE", "DELETE", "MERGE")) {
            throw next.unsupported("WITH before " + next.spelling + " (put it in a subquery)");
        }
        if (!next.is("INSERT")) {
            return new Statement.Query(with(items, grammar.query()));
        }
        DataChange.Insert insert = (DataChange.Insert) statement();
        SqlNode source = insert.source() == null ? null : with(items, insert.source());
        return new DataChange.Insert(insert.table(), insert.columns(), insert.byName(), source, insert.overwrite());
    }

    private static SqlNode with(SqlNodeList items, SqlNode query) {
        return new SqlWith(items.getParserPosition(), items, query);
    }

    private Statement explain() {
        boolean analyze = cursor.skip("ANALYZE") || cursor.skip("(", "ANALYZE", ")");
        cursor.skip("PLAN", "FOR");
        if (cursor.at("EXPLAIN")) {
            throw cursor.peek().unsupported("EXPLAIN of EXPLAIN");
        }
        return new Statement.Explain(statement(), analyze);
    }

    private Statement restore() {
        cursor.skip("TABLE");
        QualifiedName table = cursor.qualifiedName();
        cursor.skip("TO");
        AsOf asOf = grammar.asOf();
        if (asOf == null) {
            throw cursor.expected("VERSION AS OF or TIMESTAMP AS OF");
        }
        return new Upkeep.Restore(table, asOf);
    }

    private Statement optimize() {
        cursor.skip("TABLE");
        QualifiedName table = cursor.qualifiedName();
        SqlNode where = cursor.accept("WHERE") ? grammar.expression() : null;
        if (cursor.accept("ZORDER", "BY")) {
            return new Upkeep.Optimize(table, where, cursor.list(cursor::qualifiedName), List.of());
        }
        List<SortTerm> order = cursor.accept("ORDER", "BY") ? cursor.list(clauses::sortTerm) : List.of();
        return new Upkeep.Optimize(table, where, List.of(), order);
    }

    private Statement vacuum() {
        boolean trash = !cursor.peek(1).is(".") && cursor.skip("TRASH");
        cursor.skip("TABLE");
        QualifiedName table = trash ? null : cursor.qualifiedName();
        Duration retention = clauses.retention();
        boolean dryRun = cursor.accept("DRY", "RUN");
        return table == null ? new Upkeep.VacuumTrash(retention, dryRun) : new Upkeep.Vacuum(table, retention, dryRun);
    }
}
