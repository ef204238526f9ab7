package io.lakehouse.sqllogic.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.TestFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Neither SQL nor a file can have a class of its choice loaded. */
class JavaClassesTest {
    private static final AtomicBoolean REACHED = new AtomicBoolean();
    private static final String CANARY = JavaClassesTest.class.getName() + "$Canary";

    @TempDir
    Path warehouse;

    /** Tells when it is initialized. */
    public static final class Canary {
        static {
            REACHED.set(true);
        }

        public Canary(String unused) {}

        public static int eval() {
            return 1;
        }
    }

    @AfterEach
    void theClassWasNotReached() {
        assertThat(REACHED).isFalse();
    }

    @Test
    void sqlNamesNoClass() throws SQLException {
        try (Caller caller = new Caller(warehouse)) {
            for (String sql : List.of(
                    "CREATE FUNCTION f AS '" + CANARY + "'",
                    "SELECT \"" + CANARY + ".eval\"()",
                    "SELECT \"" + CANARY + "\".eval()",
                    "SELECT reflect('" + CANARY + "', 'eval')",
                    "SELECT java_method('" + CANARY + "', 'eval')",
                    "SELECT NEW \"" + CANARY + "\"('')",
                    "SELECT CAST('' AS \"" + CANARY + "\")",
                    "SELECT * FROM TABLE(\"" + CANARY + "\"())",
                    "CALL \"" + CANARY + ".eval\"()",
                    "CREATE TABLE t (id INT) USING \"" + CANARY + "\"",
                    "CREATE FOREIGN SCHEMA s LIBRARY '" + CANARY + "'",
                    "SET typeSystem = '" + CANARY + "'",
                    "ATTACH 'jdbc:calcite:schemaFactory=" + CANARY + "' AS other",
                    "ATTACH '" + warehouse + "?schemaFactory=" + CANARY + "' AS other",
                    "ATTACH '" + warehouse + "?catalog=jdbc&catalog.uri=jdbc:calcite:schemaFactory=" + CANARY
                            + "' AS other",
                    "SELECT xml_transform('<a/>', '<b/>')")) {
                assertThatThrownBy(() -> caller.run(sql), "%s", sql)
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                failure -> assertThat(failure.getSQLState()).matches("42...|22023|0A000"));
            }
        }
    }

    @Test
    void anAvroSchemaOnlyDescribesBytes() throws SQLException, IOException {
        Path copy = warehouse.resolve("copy");
        try (Caller caller = new Caller(warehouse.resolve("original"))) {
            caller.run("CREATE TABLE t AS SELECT 'row' AS s");
        }
        // Under another path, so that no cache answers.
        Files.move(warehouse.resolve("original"), copy);
        List<Path> files = TestFiles.find(copy, ".avro");
        assertThat(files).hasSize(2);
        for (Path file : files) {
            nameTheCanary(file);
        }
        try (Caller caller = new Caller(copy)) {
            assertThat(caller.run("SELECT s FROM t")).containsExactly("row");
        }
    }

    private static void nameTheCanary(Path file) throws IOException {
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        try (DataFileStream<Object> source =
                        new DataFileStream<>(Files.newInputStream(file), new GenericDatumReader<>());
                DataFileWriter<Object> target = new DataFileWriter<>(new GenericDatumWriter<>())) {
            String marked = source.getSchema()
                    .toString()
                    .replace("\"type\":\"string\"", "\"type\":{\"type\":\"string\",\"java-class\":\"" + CANARY + "\"}");
            assertThat(marked).contains(CANARY);
            source.getMetaKeys().stream()
                    .filter(key -> !DataFileWriter.isReservedMeta(key))
                    .forEach(key -> target.setMeta(key, source.getMeta(key)));
            target.create(new Schema.Parser().parse(marked), changed);
            for (Object record : source) {
                target.append(record);
            }
        }
        Files.write(file, changed.toByteArray());
    }
}
