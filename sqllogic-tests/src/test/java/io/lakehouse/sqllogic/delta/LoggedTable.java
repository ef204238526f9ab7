package io.lakehouse.sqllogic.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A Delta table named {@code t}, whose log a test writes to as another engine would. JSON may use single quotes. */
final class LoggedTable implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path directory;
    private final Connection connection;

    LoggedTable(Path warehouse) throws SQLException {
        directory = warehouse.resolve("main/t");
        connection = DriverManager.getConnection(
                "jdbc:lakehouse:" + warehouse + "?timezone=UTC&default_format=delta&vacuum_retention_check=false");
    }

    void run(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** The first column. */
    List<String> query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (result.next()) {
                values.add(result.getString(1));
            }
            return values;
        }
    }

    List<String> ids() throws SQLException {
        return query("SELECT id FROM t ORDER BY id");
    }

    void assertRefuses(String sql, String reason) {
        assertThatThrownBy(() -> run(sql)).hasMessageContaining(reason);
    }

    Path file(String relativePath) {
        return directory.resolve(relativePath);
    }

    Path logFile(long version, String suffix) {
        return file("_delta_log/%020d.%s".formatted(version, suffix));
    }

    List<String> logNames() throws IOException {
        try (Stream<Path> files = Files.list(file("_delta_log"))) {
            return files.filter(Files::isRegularFile)
                    .map(file -> file.getFileName().toString().replaceFirst("^0{19}", ""))
                    .toList();
        }
    }

    List<ObjectNode> actions(long version, String kind) throws IOException {
        List<ObjectNode> actions = new ArrayList<>();
        for (String line : Files.readAllLines(logFile(version, "json"))) {
            if (JSON.readTree(line).get(kind) instanceof ObjectNode body) {
                actions.add(body);
            }
        }
        return actions;
    }

    ObjectNode action(long version, String kind) throws IOException {
        List<ObjectNode> actions = actions(version, kind);
        assertThat(actions).hasSize(1);
        return actions.get(0);
    }

    void commit(long version, JsonNode... lines) throws IOException {
        Files.write(
                logFile(version, "json"),
                Stream.of(lines).map(JsonNode::toString).toList());
    }

    /** Commits the first version's metadata again, with one annotation on its last column. */
    void annotate(long version, String key, JsonNode value) throws IOException {
        ObjectNode metadata = action(0, "metaData");
        JsonNode schema = JSON.readTree(metadata.get("schemaString").asText());
        schema.get("fields")
                .get(schema.get("fields").size() - 1)
                .withObjectProperty("metadata")
                .set(key, value);
        commit(version, line("metaData", metadata.put("schemaString", schema.toString())));
    }

    /** Pads the newest commit file, so that nothing cached of the table applies. */
    void forget(long newestVersion) throws IOException {
        Path newest = logFile(newestVersion, "json");
        Files.writeString(newest, Files.readString(newest) + "\n");
    }

    static JsonNode line(String kind, JsonNode body) {
        return JSON.createObjectNode().set(kind, body);
    }

    static JsonNode json(String text) throws IOException {
        return JSON.readTree(text.replace('\'', '"'));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
