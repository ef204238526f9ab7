package io.lakehouse.sqllogic.compatibility;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Queries and what a release answered. In a file, each query follows "> " and its rows follow a space. */
record Answers(Map<String, List<String>> byQuery) {
    static final String FILE = "answers.txt";
    private static final String QUERY = "> ";
    private static final String ROW = " ";

    /** Every table as it is and at each of its versions, branches and tags, and every view. */
    static Answers askAll(Database database) throws SQLException {
        List<String> queries = new ArrayList<>(List.of("SELECT table_schema, table_name, column_name, is_nullable"
                + " FROM information_schema.columns WHERE table_schema <> 'information_schema'"));
        database.names("VIEW").forEach(view -> queries.add("SELECT * FROM " + view));
        for (String table : database.tables()) {
            String versions = "SELECT version FROM " + table.replace(".", ".\"") + "$history\"";
            queries.addAll(List.of("SELECT * FROM " + table, versions));
            for (String version : database.lines(versions)) {
                queries.add("SELECT * FROM " + table + " VERSION AS OF " + version);
            }
        }
        queries.addAll(List.of(
                "SELECT * FROM iceberg_v3 VERSION AS OF 'audited'",
                "SELECT * FROM iceberg_v3 VERSION AS OF 'draft'",
                "SELECT id, _row_id FROM iceberg_v3",
                "SELECT id, _row_id FROM delta_vectors",
                "SELECT id, _change_type, _commit_version FROM table_changes('delta_vectors', 1, 7)"));
        Map<String, List<String>> byQuery = new LinkedHashMap<>();
        for (String query : queries) {
            byQuery.put(query, database.lines(query));
        }
        return new Answers(byQuery);
    }

    static Answers read(Path file) throws IOException {
        Map<String, List<String>> byQuery = new LinkedHashMap<>();
        List<String> rows = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            if (line.startsWith(QUERY)) {
                rows = new ArrayList<>();
                byQuery.put(line.substring(QUERY.length()), rows);
            } else {
                rows.add(line.substring(ROW.length()));
            }
        }
        return new Answers(byQuery);
    }

    String text() {
        StringBuilder text = new StringBuilder();
        byQuery.forEach((query, rows) -> {
            text.append(QUERY).append(query).append('\n');
            rows.forEach(row -> text.append(ROW).append(row).append('\n'));
        });
        return text.toString();
    }
}
