package io.lakehouse.planner.statement.inspection;

import static java.util.stream.Collectors.joining;

import io.lakehouse.planner.catalog.SqlText;
import io.lakehouse.planner.catalog.ViewColumns;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The SQL that would make a table or view again, for SHOW CREATE. */
final class CreateStatements {
    private static final String NEXT_ITEM = ",\n  ";

    private CreateStatements() {}

    static String table(OpenTable open) {
        Snapshot snapshot = open.snapshot();
        StringBuilder sql = new StringBuilder("CREATE TABLE ").append(name(open.name()));
        List<Constraint> rules = snapshot.constraints();
        Stream<String> columns = snapshot.schema().fields().stream().map(field -> column(field, rules));
        sql.append(block(Stream.concat(columns, checks(rules))));
        sql.append("\nUSING ").append(open.table().format());
        if (!snapshot.partitioning().isEmpty()) {
            sql.append(snapshot.partitioning().stream()
                    .map(CreateStatements::term)
                    .collect(joining(", ", "\nPARTITIONED BY (", ")")));
        }
        sql.append(commentAndProperties(open.table().comment(), open.table().declaredProperties()));
        if (!snapshot.sortOrder().isEmpty()) {
            sql.append(";\nALTER TABLE ").append(name(open.name())).append(" WRITE ORDERED BY ");
            sql.append(
                    snapshot.sortOrder().stream().map(CreateStatements::sortKey).collect(joining(", ")));
        }
        return sql.toString();
    }

    static String view(TableName name, View view) {
        String columns = view.schema().names().stream().map(SqlText::name).collect(joining(", ", " (", ")"));
        String clauses = commentAndProperties(view.comment(), ViewColumns.forget(view.properties()));
        return "CREATE VIEW " + name(name) + columns + clauses + "\nAS " + view.sql();
    }

    private static String commentAndProperties(Optional<String> comment, Map<String, String> properties) {
        String commentClause =
                comment.map(text -> "\nCOMMENT " + SqlText.string(text)).orElse("");
        if (properties.isEmpty()) {
            return commentClause;
        }
        Stream<String> pairs = new TreeMap<>(properties)
                .entrySet().stream()
                        .map(property ->
                                SqlText.string(property.getKey()) + " = " + SqlText.string(property.getValue()));
        return commentClause + "\nTBLPROPERTIES" + block(pairs);
    }

    private static String block(Stream<String> items) {
        return items.collect(joining(NEXT_ITEM, " (\n  ", "\n)"));
    }

    private static String column(Field field, List<Constraint> rules) {
        return declaration(field)
                + generation(field, rules)
                + SqlText.defaultOf(field).map(value -> " DEFAULT " + value).orElse("")
                + comment(field);
    }

    private static String generation(Field field, List<Constraint> rules) {
        for (Constraint rule : rules) {
            if (rule instanceof Constraint.Generated generated
                    && generated.column().equals(field.name())) {
                return " GENERATED ALWAYS AS (" + generated.sql() + ")";
            }
            if (rule instanceof Constraint.Identity identity
                    && identity.column().equals(field.name())) {
                return " GENERATED " + (identity.always() ? "ALWAYS" : "BY DEFAULT") + " AS IDENTITY (START WITH "
                        + identity.start() + " INCREMENT BY " + identity.step() + ")";
            }
        }
        return "";
    }

    private static Stream<String> checks(List<Constraint> rules) {
        return rules.stream()
                .filter(Constraint.Check.class::isInstance)
                .map(Constraint.Check.class::cast)
                .map(CreateStatements::check);
    }

    /** A rule that the format derives, as from a length limit, has a description in place of a name. */
    private static String check(Constraint.Check check) {
        String name = check.name().matches("(?U)\\w+") ? "CONSTRAINT " + SqlText.name(check.name()) + " " : "";
        return name + "CHECK (" + check.sql() + ")";
    }

    private static String declaration(Field field) {
        return SqlText.name(field.name()) + " " + type(field.type()) + (field.nullable() ? "" : " NOT NULL");
    }

    private static String comment(Field field) {
        String comment = field.comment();
        return comment == null ? "" : " COMMENT " + SqlText.string(comment);
    }

    private static String type(DataType type) {
        return switch (type.kind()) {
            case ARRAY -> "ARRAY<" + type(type.childType(0)) + ">";
            case MAP -> "MAP<" + type(type.childType(0)) + ", " + type(type.childType(1)) + ">";
            case STRUCT ->
                type.children().stream()
                        .map(member -> declaration(member) + comment(member))
                        .collect(joining(", ", "ROW(", ")"));
            default -> type.toString();
        };
    }

    private static String term(PartitionField field) {
        String column = SqlText.path(field.column());
        return new PartitionField(List.of(column), field.transform(), field.argument()).toString();
    }

    private static String sortKey(SortField key) {
        return term(key.term()) + (key.ascending() ? "" : " DESC") + (key.nullsFirst() ? " NULLS FIRST" : "");
    }

    private static String name(TableName name) {
        return SqlText.path(List.of(name.schema(), name.name()));
    }
}
