package io.lakehouse.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.testing.S3Server;
import io.lakehouse.testing.catalog.GlueServer;
import io.lakehouse.testing.catalog.RestServer;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sqlite.JDBC;

/**
 * One throw-away class loader uses every kind of warehouse from the single jar. The child JVM resolves no host name.
 */
class UnloadingIT {
    private static final String JAR = "../jdbc-driver/target/lakehouse-jdbc.jar";
    private static final String EVERY_FORMAT = """
            CREATE TABLE i AS SELECT id, 'n' || id AS name, parse_json('{"k": 1}') AS doc FROM generate_series(1, 200000) g(id);
            CREATE TABLE d USING delta AS SELECT id, name FROM i WHERE id < 100;
            CREATE TABLE a USING hudi TBLPROPERTIES ('primaryKey' = 'id', 'type' = 'mor') AS SELECT * FROM d;
            DELETE FROM i WHERE id % 2 = 0;
            UPDATE d SET name = regexp_replace(name, 'n', 'm');
            UPDATE a SET name = 'x' WHERE id = 1;
            ATTACH 'temp:other' AS other;
            CREATE VIEW other.main.v AS SELECT 1;
            SELECT count(*) FROM i JOIN d USING (id) JOIN a USING (id)""";
    private static final String ONE_TABLE = """
            CREATE TABLE a AS SELECT id, 'n' || id AS name FROM generate_series(1, 50) g(id);
            SELECT max(id) FROM a""";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void nothingIsLeftAfterTheLastConnection(int javaVersion) throws Exception {
        List<String> command = startOfCommand(javaVersion);
        try (S3Server s3 = S3Server.start();
                RestServer rest = new RestServer(directory + "/rest");
                GlueServer glue = new GlueServer()) {
            command.addAll(use(directory + "/local?timezone=UTC", EVERY_FORMAT));
            command.addAll(use("s3://" + s3.newBucket() + "/wh?" + s3.urlOptions(), ONE_TABLE));
            command.addAll(use(rest.address() + "?timezone=UTC", ONE_TABLE));
            command.addAll(use(directory + "/glue?" + glue.urlOptions(), ONE_TABLE));
            command.addAll(
                    use(directory + "/jdbc?catalog=jdbc&catalog.uri=jdbc:sqlite:" + directory + "/db", ONE_TABLE));

            ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
            builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            assertThat(output.lines()).containsExactly("50", "50", "50", "50", "50", "unloaded");
        }
    }

    private List<String> startOfCommand(int javaVersion) throws IOException, URISyntaxException {
        List<String> command = new ArrayList<>(List.of(Jdks.launcher(javaVersion), "-XX:TieredStopAtLevel=1"));
        command.add("-Djdk.net.hosts.file=" + Files.writeString(directory.resolve("hosts"), ""));
        if (javaVersion > 17) {
            // Later JDKs keep the last record that was compared behind a soft reference, until memory is wanted.
            command.addAll(List.of("-XX:SoftRefLRUPolicyMSPerMB=0", "--enable-native-access=ALL-UNNAMED"));
        }
        Path sqlite = Path.of(
                JDBC.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        command.addAll(List.of("-cp", "target/test-classes", Unloading.class.getName()));
        command.addAll(List.of(JAR + File.pathSeparator + sqlite, directory.toString()));
        return command;
    }

    private List<String> use(String warehouse, String script) throws IOException {
        Path file = Files.writeString(Files.createTempFile(directory, "script", ".sql"), script);
        return List.of("jdbc:lakehouse:" + warehouse, file.toString());
    }
}
