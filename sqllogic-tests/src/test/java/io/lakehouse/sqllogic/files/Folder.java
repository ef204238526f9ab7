package io.lakehouse.sqllogic.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.zip.GZIPOutputStream;

/** A warehouse with a folder of files beside it. In SQL, {@code @/} stands for that folder. */
final class Folder implements AutoCloseable {
    private final Path root;
    private final Connection connection;

    Folder(Path root, String options) throws SQLException {
        this.root = root;
        this.connection =
                DriverManager.getConnection("jdbc:lakehouse:" + root.resolve("warehouse") + "?timezone=UTC" + options);
    }

    void write(String name, String text) throws IOException {
        write(name, text.getBytes(UTF_8));
    }

    void write(String name, byte[] content) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.write(root.resolve(name), content);
    }

    String read(String name) throws IOException {
        return Files.readString(root.resolve(name));
    }

    long run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.executeLargeUpdate(sql.replace("@/", root + "/"));
        }
    }

    /** Each row with bars between its values. */
    List<String> rows(String sql) throws SQLException {
        return rows(connection, sql);
    }

    List<String> rows(Connection engine, String sql) throws SQLException {
        try (Statement statement = engine.createStatement();
                ResultSet result = statement.executeQuery(sql.replace("@/", root + "/"))) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(Objects.requireNonNullElse(result.getString(i), "NULL"));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    /** The names and types of a relation's columns. */
    String columns(String relation) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM " + relation.replace("@/", root + "/"))) {
            StringJoiner columns = new StringJoiner(", ");
            ResultSetMetaData described = result.getMetaData();
            for (int i = 1; i <= described.getColumnCount(); i++) {
                columns.add(described.getColumnLabel(i) + " " + described.getColumnTypeName(i));
            }
            return columns.toString();
        }
    }

    void assertFails(String sql, String... parts) {
        assertThatThrownBy(() -> {
                    if (sql.startsWith("SELECT")) {
                        rows(sql);
                    } else {
                        run(sql);
                    }
                })
                .isInstanceOf(SQLException.class)
                .hasMessageContainingAll(parts);
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream stream = new GZIPOutputStream(compressed)) {
            stream.write(content);
        }
        return compressed.toByteArray();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
