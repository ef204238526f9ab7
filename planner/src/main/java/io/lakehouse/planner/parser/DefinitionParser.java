package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.ColumnDefinition;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.Fragment;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.TableOptions;
import io.lakehouse.planner.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** CREATE, DROP, UNDROP and CONVERT. */
final class DefinitionParser {
    private final Grammar grammar;
    private final Cursor cursor;
    private final TableClauses clauses;
    private final ColumnParser columnParser;
    private final List<ColumnDefinition> columns = new ArrayList<>();

    DefinitionParser(Grammar grammar) {
        this.grammar = grammar;
        this.cursor = grammar.cursor();
        this.clauses = new TableClauses(grammar);
        this.columnParser = new ColumnParser(grammar);
    }

    /** The statement whose first word has been consumed. */
    Definition statement(Lexeme first) {
        return switch (first.spelling) {
            case "CREATE" -> create(cursor.skip("OR", "REPLACE"));
            case "REPLACE" -> create(true);
            case "DROP" -> drop();
            case "UNDROP" -> {
                cursor.expect("TABLE");
                yield new Definition.UndropTable(cursor.qualifiedName());
            }
            default -> {
                cursor.expect("TO");
                yield new Definition.Convert(cursor.name().toLowerCase(Locale.ROOT), cursor.string());
            }
        };
    }

    private Definition create(boolean replace) {
        if (cursor.accept("TABLE")) {
            return createTable(clauses.ifExists(replace));
        }
        if (cursor.accept("VIEW")) {
            return createView(clauses.ifExists(replace));
        }
        if (!replace && cursor.acceptAny("SCHEMA", "DATABASE", "NAMESPACE")) {
            Definition.IfExists ifExists = clauses.ifExists(false);
            return new Definition.CreateSchema(cursor.qualifiedName(), ifExists);
        }
        Lexeme kind = cursor.peek();
        if (kind.isAny("TEMP", "TEMPORARY", "GLOBAL", "LOCAL", "MATERIALIZED", "EXTERNAL", "UNIQUE")) {
            throw kind.unsupported("CREATE " + kind.spelling + " " + cursor.peek(1).spelling);
        }
        if (kind.isAny("INDEX", "SEQUENCE", "FUNCTION", "PROCEDURE", "TRIGGER", "TYPE")) {
            throw kind.unsupported("CREATE " + kind.spelling);
        }
        throw cursor.unexpected();
    }

    private Definition createTable(Definition.IfExists ifExists) {
        QualifiedName table = cursor.qualifiedName();
        if (cursor.skip("SHALLOW", "CLONE")) {
            return new Definition.CloneTable(table, ifExists, cursor.qualifiedName(), grammar.asOf(), options());
        }
        if (cursor.skip("LIKE")) {
            return new Definition.CreateTableLike(table, ifExists, cursor.qualifiedName(), options());
        }
        List<String> queryColumnNames = List.of();
        if (cursor.at("(") && cursor.peek(2).isAny(",", ")")) {
            queryColumnNames = cursor.parenthesized(cursor::name);
        } else if (cursor.accept("(")) {
            do {
                if (!columnParser.acceptTableConstraint()) {
                    columns.add(columnParser.definition(cursor.name()));
                }
            } while (cursor.accept(","));
            cursor.expect(")");
        }
        boolean declaresColumns = !columns.isEmpty();
        TableOptions options = options();
        SqlNode query = cursor.accept("AS") ? grammar.query() : null;
        if (query == null && !declaresColumns && queryColumnNames.isEmpty() && options.location() != null) {
            return registration(table, ifExists, options, options.location());
        }
        if (query == null && !declaresColumns) {
            throw queryColumnNames.isEmpty()
                    ? cursor.unexpected()
                    : cursor.peek().error("Each column needs a type, unless the table is created AS a query.");
        }
        return new Definition.CreateTable(
                table, ifExists, List.copyOf(columns), queryColumnNames, columnParser.constraints(), options, query);
    }

    private Definition registration(
            QualifiedName table, Definition.IfExists ifExists, TableOptions options, String location) {
        if (ifExists == Definition.IfExists.REPLACE
                || !options.equals(new TableOptions(options.format(), List.of(), null, location, Map.of()))) {
            throw cursor.peek()
                    .error("LOCATION without columns registers an existing table as it is, and takes only USING and"
                            + " IF NOT EXISTS.");
        }
        return new Definition.RegisterTable(table, ifExists, options.format(), location);
    }

    private TableOptions options() {
        String format = null;
        List<Term> partitioning = List.of();
        String comment = null;
        String location = null;
        Map<String, String> properties = new LinkedHashMap<>();
        while (true) {
            if (format == null && cursor.accept("USING")) {
                format = cursor.name().toLowerCase(Locale.ROOT);
            } else if (partitioning.isEmpty()
                    && (cursor.accept("PARTITIONED", "BY") || cursor.skip("PARTITION", "BY"))) {
                partitioning = cursor.parenthesized(this::partitionTerm);
            } else if (comment == null && cursor.accept("COMMENT")) {
                comment = cursor.string();
            } else if (location == null && cursor.skip("LOCATION")) {
                location = cursor.string();
            } else if (cursor.acceptAny("TBLPROPERTIES", "OPTIONS")) {
                properties.putAll(clauses.properties());
            } else {
                return new TableOptions(format, partitioning, comment, location, properties);
            }
        }
    }

    /** In Hive's manner, a partition column with a type is also a column of the table. */
    private Term partitionTerm() {
        if (columns.isEmpty() || !cursor.peek(1).word) {
            return clauses.term();
        }
        String name = cursor.name();
        columns.add(columnParser.definition(name));
        return new Term(Term.IDENTITY, null, QualifiedName.of(name));
    }

    private Definition createView(Definition.IfExists ifExists) {
        QualifiedName view = cursor.qualifiedName();
        List<String> names = cursor.at("(") ? cursor.parenthesized(cursor::name) : List.of();
        String comment = cursor.accept("COMMENT") ? cursor.string() : null;
        Map<String, String> properties = cursor.skip("TBLPROPERTIES") ? clauses.properties() : Map.of();
        cursor.expect("AS");
        Lexeme first = cursor.peek();
        Fragment query = cursor.fragment(grammar::query);
        if (grammar.parameterCount() > 0) {
            throw first.error("The query of a view cannot have parameters.");
        }
        return new Definition.CreateView(view, ifExists, names, comment, properties, query);
    }

    private Definition drop() {
        if (cursor.accept("TABLE")) {
            boolean ifExists = cursor.skip("IF", "EXISTS");
            QualifiedName table = cursor.qualifiedName();
            cascade();
            return new Definition.DropTable(table, ifExists, cursor.accept("PURGE"));
        }
        if (cursor.accept("VIEW")) {
            boolean ifExists = cursor.skip("IF", "EXISTS");
            QualifiedName view = cursor.qualifiedName();
            cascade();
            return new Definition.DropView(view, ifExists);
        }
        if (!cursor.acceptAny("SCHEMA", "DATABASE", "NAMESPACE")) {
            throw cursor.unexpected();
        }
        boolean ifExists = cursor.skip("IF", "EXISTS");
        return new Definition.DropSchema(cursor.qualifiedName(), ifExists, cascade());
    }

    private boolean cascade() {
        return !cursor.skip("RESTRICT") && cursor.skip("CASCADE");
    }
}
