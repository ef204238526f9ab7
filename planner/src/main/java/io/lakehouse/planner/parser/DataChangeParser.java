package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.planner.syntax.MergeClause;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** INSERT, UPDATE, DELETE, MERGE, TRUNCATE and COPY. */
final class DataChangeParser {
    private final Grammar grammar;
    private final Cursor cursor;

    DataChangeParser(Grammar grammar) {
        this.grammar = grammar;
        this.cursor = grammar.cursor();
    }

    /** The statement whose first word has been consumed. */
    Statement statement(Lexeme first) {
        return switch (first.spelling) {
            case "INSERT" -> insert();
            case "UPDATE" -> update();
            case "DELETE" -> delete();
            case "MERGE" -> merge();
            case "COPY" -> copy();
            default -> {
                cursor.skip("TABLE");
                yield new DataChange.Truncate(cursor.qualifiedName());
            }
        };
    }

    private DataChange insert() {
        boolean overwrite = cursor.accept("OVERWRITE");
        if (overwrite) {
            cursor.skip("INTO");
        } else {
            cursor.expect("INTO");
        }
        cursor.skip("TABLE");
        QualifiedName table = cursor.qualifiedName();
        if (cursor.at("PARTITION", "(")) {
            throw cursor.peek().unsupported("A PARTITION clause (give the partition columns as ordinary values)");
        }
        boolean byName = cursor.skip("BY", "NAME");
        List<String> columns = byName ? List.of() : columnList();
        SqlNode source = cursor.skip("DEFAULT", "VALUES") ? null : grammar.query();
        return new DataChange.Insert(table, columns, byName, source, overwrite);
    }

    private List<String> columnList() {
        boolean query = cursor.peek(1).isAny("SELECT", "WITH", "TABLE", "(")
                || cursor.peek(1).kind == QueryGrammarConstants.VALUES;
        return cursor.at("(") && !query ? cursor.parenthesized(cursor::name) : List.of();
    }

    private DataChange update() {
        QualifiedName table = cursor.qualifiedName();
        String alias = cursor.at("SET") ? null : alias();
        cursor.expect("SET");
        List<DataChange.Assignment> assignments = assignments();
        SqlNode from = cursor.accept("FROM") ? grammar.fromClause() : null;
        return new DataChange.Update(table, alias, assignments, from, where());
    }

    private DataChange delete() {
        cursor.expect("FROM");
        QualifiedName table = cursor.qualifiedName();
        String alias = alias();
        SqlNode using = cursor.accept("USING") ? grammar.fromClause() : null;
        return new DataChange.Delete(table, alias, using, where());
    }

    private @Nullable String alias() {
        return cursor.skip("AS") || cursor.peek().isName() ? cursor.name() : null;
    }

    private @Nullable SqlNode where() {
        return cursor.accept("WHERE") ? grammar.expression() : null;
    }

    private List<DataChange.Assignment> assignments() {
        List<DataChange.Assignment> assignments = new ArrayList<>();
        do {
            Lexeme first = cursor.peek();
            boolean several = first.is("(");
            List<QualifiedName> targets =
                    several ? cursor.parenthesized(cursor::qualifiedName) : List.of(cursor.qualifiedName());
            cursor.expect("=");
            List<SqlNode> values = several ? cursor.parenthesized(grammar::expression) : List.of(grammar.expression());
            if (values.size() != targets.size()) {
                throw first.error(targets.size() + " columns are given " + values.size() + " values.");
            }
            for (int i = 0; i < targets.size(); i++) {
                assignments.add(new DataChange.Assignment(targets.get(i), values.get(i)));
            }
        } while (cursor.accept(","));
        return assignments;
    }

    private DataChange merge() {
        cursor.expect("INTO");
        QualifiedName table = cursor.qualifiedName();
        String alias = alias();
        cursor.expect("USING");
        SqlNode source = grammar.fromItem();
        cursor.expect("ON");
        SqlNode condition = grammar.expression();
        List<MergeClause> clauses = new ArrayList<>();
        cursor.expect("WHEN");
        do {
            MergeClause.Match match = match();
            SqlNode extra = cursor.accept("AND") ? grammar.expression() : null;
            cursor.expect("THEN");
            clauses.add(new MergeClause(match, extra, action(match)));
        } while (cursor.accept("WHEN"));
        return new DataChange.Merge(table, alias, source, condition, clauses);
    }

    private MergeClause.Match match() {
        if (cursor.accept("MATCHED")) {
            return MergeClause.Match.MATCHED;
        }
        cursor.expect("NOT", "MATCHED");
        if (cursor.accept("BY", "SOURCE")) {
            return MergeClause.Match.NOT_MATCHED_BY_SOURCE;
        }
        cursor.accept("BY", "TARGET");
        return MergeClause.Match.NOT_MATCHED_BY_TARGET;
    }

    private MergeClause.Action action(MergeClause.Match match) {
        if (cursor.accept("DO", "NOTHING")) {
            return new MergeClause.DoNothing();
        }
        if (match == MergeClause.Match.NOT_MATCHED_BY_TARGET) {
            cursor.expect("INSERT");
            if (cursor.accept("*")) {
                return new MergeClause.InsertAll();
            }
            List<String> columns = columnList();
            cursor.expect("VALUES");
            return new MergeClause.Insert(columns, cursor.parenthesized(grammar::expression));
        }
        if (cursor.accept("DELETE")) {
            return new MergeClause.Delete();
        }
        cursor.expect("UPDATE", "SET");
        return match == MergeClause.Match.MATCHED && cursor.accept("*")
                ? new MergeClause.UpdateAll()
                : new MergeClause.Update(assignments());
    }

    private Statement copy() {
        if (cursor.at("(")) {
            SqlNode query = grammar.query();
            cursor.expect("TO");
            return new Statement.CopyTo(query, cursor.string(), copyOptions());
        }
        SqlParserPos position = cursor.peek().position();
        QualifiedName table = cursor.qualifiedName();
        List<String> columns = columnList();
        if (cursor.accept("FROM")) {
            return new DataChange.CopyFrom(table, columns, cursor.string(), copyOptions());
        }
        cursor.expect("TO");
        SqlNodeList items = new SqlNodeList(position);
        columns.forEach(column -> items.add(new SqlIdentifier(column, position)));
        if (items.isEmpty()) {
            items.add(SqlIdentifier.star(position));
        }
        SqlNode from = new SqlIdentifier(table.parts(), position);
        SqlNode query =
                new SqlSelect(position, null, items, from, null, null, null, null, null, null, null, null, null);
        return new Statement.CopyTo(query, cursor.string(), copyOptions());
    }

    private Map<String, Object> copyOptions() {
        return new CopyOptionParser(cursor).options();
    }
}
