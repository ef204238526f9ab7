package io.lakehouse.planner.parser;

import static java.util.Objects.requireNonNull;

import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** CALL, for the one procedure that has no statement in other engines: {@code register_table}. */
final class ProcedureParser {
    private static final List<String> SPARK_PARAMETERS = List.of("table", "metadata_file");
    private static final List<String> TRINO_PARAMETERS =
            List.of("schema_name", "table_name", "table_location", "metadata_file_name");

    private final Cursor cursor;

    ProcedureParser(Cursor cursor) {
        this.cursor = cursor;
    }

    private record Argument(Optional<String> name, String value) {}

    /** The statement whose first word has been consumed. It takes Spark's arguments or Trino's. */
    Definition call(Lexeme first) {
        List<String> procedure = new ArrayList<>();
        do {
            procedure.add(cursor.anyName());
        } while (cursor.skip("."));
        if (!procedure.get(procedure.size() - 1).equalsIgnoreCase("register_table")) {
            throw first.unsupported("CALL of any procedure but system.register_table");
        }
        Map<String, String> arguments = byName(cursor.parenthesized(this::argument));
        List<String> table = new ArrayList<>(procedure.subList(0, Math.max(0, procedure.size() - 2)));
        String location;
        if (arguments.keySet().equals(Set.copyOf(SPARK_PARAMETERS))) {
            List<String> parts = List.of(requireNonNull(arguments.get("table")).split("\\.", -1));
            if (parts.size() == 1 || table.equals(parts.subList(0, 1))) {
                table.clear();
            }
            table.addAll(parts);
            location = requireNonNull(arguments.get("metadata_file"));
        } else if (arguments.keySet().containsAll(TRINO_PARAMETERS.subList(0, 3))
                && TRINO_PARAMETERS.containsAll(arguments.keySet())) {
            table.addAll(
                    List.of(requireNonNull(arguments.get("schema_name")), requireNonNull(arguments.get("table_name"))));
            String file = arguments.get("metadata_file_name");
            location = requireNonNull(arguments.get("table_location")) + (file == null ? "" : "/metadata/" + file);
        } else {
            throw first.error("register_table takes (table, metadata_file), or (schema_name, table_name, table_location"
                    + " [, metadata_file_name]).");
        }
        return new Definition.RegisterTable(new QualifiedName(table), Definition.IfExists.FAIL, null, location);
    }

    private Argument argument() {
        if (!cursor.peek(1).is("=>")) {
            return new Argument(Optional.empty(), cursor.string());
        }
        String name = cursor.anyName().toLowerCase(Locale.ROOT);
        cursor.next();
        return new Argument(Optional.of(name), cursor.string());
    }

    private static Map<String, String> byName(List<Argument> arguments) {
        List<String> positions = arguments.size() <= SPARK_PARAMETERS.size() ? SPARK_PARAMETERS : TRINO_PARAMETERS;
        Map<String, String> named = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            String position = i < positions.size() ? positions.get(i) : "";
            named.put(arguments.get(i).name().orElse(position), arguments.get(i).value());
        }
        return named;
    }
}
