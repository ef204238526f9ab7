package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Inspection;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** SHOW and DESCRIBE. */
final class InspectionParser {
    private final Grammar grammar;
    private final Cursor cursor;

    InspectionParser(Grammar grammar) {
        this.grammar = grammar;
        this.cursor = grammar.cursor();
    }

    Inspection show() {
        if (cursor.accept("TABLES")) {
            return new Inspection.ShowTables(container(), like());
        }
        if (cursor.accept("VIEWS")) {
            return new Inspection.ShowViews(container(), like());
        }
        if (cursor.acceptAny("SCHEMAS", "DATABASES", "NAMESPACES")) {
            return new Inspection.ShowSchemas(cursor.acceptAny("FROM", "IN") ? cursor.name() : null, like());
        }
        if (cursor.accept("CATALOGS")) {
            return new Inspection.ShowCatalogs(like());
        }
        if (cursor.accept("FUNCTIONS")) {
            return new Inspection.ShowFunctions(like());
        }
        if (cursor.accept("COLUMNS")) {
            cursor.acceptAny("FROM", "IN");
            return new Inspection.DescribeTable(cursor.qualifiedName(), false);
        }
        if (cursor.accept("CREATE")) {
            if (!cursor.accept("TABLE")) {
                cursor.expect("VIEW");
            }
            return new Inspection.ShowCreate(cursor.qualifiedName());
        }
        if (cursor.accept("TBLPROPERTIES")) {
            return new Inspection.ShowProperties(cursor.qualifiedName(), propertyKey());
        }
        if (cursor.acceptAny("ALL", "SESSION", "SETTINGS", "OPTIONS")) {
            return new Inspection.ShowOptions(null);
        }
        return new Inspection.ShowOptions(cursor.skip("TIME", "ZONE") ? "timezone" : TableClauses.key(cursor));
    }

    Statement describe() {
        if (cursor.at("HISTORY") && cursor.peek(1).isName()) {
            return history(cursor.next().position());
        }
        cursor.skip("TABLE");
        boolean prefix = cursor.peek(1).word || cursor.peek(1).isName();
        if ((prefix && cursor.skip("QUERY")) || grammar.atQuery() || cursor.at("(")) {
            return new Inspection.DescribeQuery(grammar.query());
        }
        boolean extended = prefix && (cursor.skip("EXTENDED") || cursor.skip("FORMATTED"));
        return new Inspection.DescribeTable(cursor.qualifiedName(), extended);
    }

    /** Delta's {@code DESCRIBE HISTORY t} is {@code TABLE "t$history"}. */
    private Statement history(SqlParserPos position) {
        QualifiedName table = cursor.qualifiedName();
        List<String> name = new ArrayList<>(table.qualifier());
        name.add(table.last() + "$history");
        return new Statement.Query(
                SqlStdOperatorTable.EXPLICIT_TABLE.createCall(position, new SqlIdentifier(name, position)));
    }

    private @Nullable QualifiedName container() {
        return cursor.acceptAny("FROM", "IN") ? cursor.qualifiedName() : null;
    }

    private @Nullable String like() {
        return cursor.accept("LIKE") ? cursor.string() : null;
    }

    private @Nullable String propertyKey() {
        if (!cursor.skip("(")) {
            return null;
        }
        String key = TableClauses.key(cursor);
        cursor.expect(")");
        return key;
    }
}
