package io.lakehouse.sqllogic.delta;

import static io.lakehouse.sqllogic.delta.LoggedTable.json;
import static io.lakehouse.sqllogic.delta.LoggedTable.line;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.lakehouse.storage.delta.action.Z85;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs as other engines write them. What must happen comes from Delta's protocol. */
class ForeignLogTest {
    @TempDir
    Path warehouse;

    private LoggedTable table;

    @BeforeEach
    void open() throws SQLException {
        table = new LoggedTable(warehouse);
    }

    @AfterEach
    void close() throws SQLException {
        table.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
  1 | 7 | []                 | ['checkpointProtection'] | writer feature 'checkpointProtection' | true
  1 | 7 | []                 | ['icebergCompatV2']      | writer feature 'icebergCompatV2'      | true
  1 | 8 | []                 | []                       | writer version 8                      | true
  3 | 7 | ['catalogManaged'] | ['catalogManaged']       | reader feature 'catalogManaged'       | false
  4 | 7 | []                 | []                       | reader version 4                      | false
  """)
    void unknownFeaturesAreRefusedByName(
            int reader, int writer, String forReaders, String forWriters, String reason, boolean readable)
            throws SQLException, IOException {
        table.run("CREATE TABLE t AS SELECT 1 AS id", "BEGIN", "INSERT INTO t VALUES (2)");
        table.commit(
                1,
                json(
                        "{'protocol':{'minReaderVersion':%d,'minWriterVersion':%d,'readerFeatures':%s,'writerFeatures':%s}}"
                                .formatted(reader, writer, forReaders, forWriters)));

        table.assertRefuses("COMMIT", readable ? "protocol" : reason);
        for (String write :
                List.of("INSERT INTO t VALUES (2)", "VACUUM t", "OPTIMIZE t", "ALTER TABLE t ADD COLUMN n INT")) {
            table.assertRefuses(write, reason);
        }
        if (readable) {
            assertThat(table.ids()).containsExactly("1");
        } else {
            table.assertRefuses("SELECT * FROM t", reason);
        }
    }

    @Test
    void rulesOfColumnsAreEnforcedOrStopWrites() throws SQLException, IOException {
        table.run("CREATE TABLE t AS SELECT 1 AS id, 'a' AS s");
        table.annotate(
                1,
                "delta.invariants",
                new TextNode(json("{'expression':{'expression':'`id` != 3'}}").toString()));
        table.assertRefuses("INSERT INTO t VALUES (3, 'b')", "invariant");
        table.annotate(2, "__CHAR_VARCHAR_TYPE_STRING", new TextNode("varchar(2)"));
        table.assertRefuses("INSERT INTO t VALUES (3, 'abc')", "varchar(2)");
        table.annotate(3, "delta.generationExpression", new TextNode("date_format(id, 'y')"));
        table.assertRefuses("INSERT INTO t VALUES (3, 'b')", "generated column 's'");
        table.annotate(4, "CURRENT_DEFAULT", new TextNode("current_user()"));
        table.assertRefuses("INSERT INTO t VALUES (3, 'b')", "allowColumnDefaults");
        table.annotate(5, "delta.typeChanges", json("[{'fromType':'integer','toType':'string'}]"));
        table.assertRefuses("SELECT * FROM t", "its change from INTEGER to VARCHAR");
    }

    @Test
    void aGapIsAnErrorUnlessACompactionFileCoversIt() throws SQLException, IOException {
        table.run(
                "CREATE TABLE t AS SELECT 1 AS id",
                "INSERT INTO t VALUES (2)",
                "DELETE FROM t WHERE id = 1",
                "INSERT INTO t VALUES (3)");
        List<String> compacted = List.of(
                line("add", table.action(1, "add")).toString(),
                line("remove", table.action(2, "remove")).toString());
        Files.delete(table.logFile(1, "json"));
        table.forget(3);
        table.assertRefuses("SELECT * FROM t", "has a gap");

        Files.write(table.logFile(1, "%020d.compacted.json".formatted(2)), compacted);
        assertThat(table.ids()).containsExactly("2", "3");
    }

    @Test
    void aTornHintAndAnIncompleteCheckpointAreIgnored() throws SQLException, IOException {
        table.run("CREATE TABLE t AS SELECT 1 AS id", "INSERT INTO t VALUES (2)");
        Files.writeString(table.file("_delta_log/_last_checkpoint"), "{\"version\":1,\"par");
        Files.writeString(table.logFile(1, "checkpoint.0000000001.0000000002.parquet"), "one part of two");
        table.forget(1);

        assertThat(table.ids()).containsExactly("1", "2");
    }

    @Test
    void pathsAreDecodedOnceAndEchoedInRemovals() throws SQLException, IOException {
        table.run("CREATE TABLE t AS SELECT 1 AS id");
        ObjectNode add = table.action(0, "add");
        Files.copy(table.file(add.get("path").asText()), table.file("a+b %41.parquet"));
        table.commit(
                1,
                line("add", add.deepCopy().put("path", "a+b%20%2541.p%61rquet").without("stats")),
                json("{'remove':{'path':'"
                        + table.file(add.get("path").asText()).toUri() + "'}}"));

        assertThat(table.query("SELECT count(*) FROM t")).containsExactly("1");
        table.run("DELETE FROM t WHERE id = 1");
        assertThat(table.action(2, "remove").get("path").asText()).isEqualTo("a+b%20%2541.p%61rquet");
    }

    @Test
    void boundsThatWereCutShortLoseNoRow() throws SQLException, IOException {
        table.run("""
   CREATE TABLE t AS SELECT 1 AS id, 'abcdef' AS s, TIMESTAMPTZ '2024-01-01 00:00:00.000999' AS at,
     CAST('NaN' AS DOUBLE) AS d, 12345678901234567890.12 AS big""");
        String bounds = "{\"s\":\"abc\",\"at\":\"2024-01-01T00:00:00.000Z\",\"d\":1.0,\"big\":12345678901234567890.12}";
        table.commit(
                1,
                line(
                        "add",
                        table.action(0, "add")
                                .put(
                                        "stats",
                                        "{\"numRecords\":1,\"minValues\":%1$s,\"maxValues\":%1$s}".formatted(bounds))));

        assertThat(
                        table.query(
                                "SELECT id FROM t WHERE s > 'abcd' AND at > TIMESTAMPTZ '2024-01-01 00:00:00.0005' AND d > 2 AND big = 12345678901234567890.12"))
                .containsExactly("1");
        assertThat(table.query("SELECT max(s) FROM t")).containsExactly("abcdef");
        Files.delete(table.file(table.action(0, "add").get("path").asText()));
        assertThat(table.query("SELECT id FROM t WHERE s >= 'abd' OR big = 12345678901234567890.13"))
                .isEmpty();
    }

    @Test
    void vectorsAreReadInlineOrByPathAndBelongToTheFilesKey() throws SQLException, IOException {
        table.run(
                "CREATE TABLE t TBLPROPERTIES ('delta.enableDeletionVectors' = 'true') AS SELECT * FROM (VALUES 1, 2, 3) v (id)",
                "DELETE FROM t WHERE id = 3");
        ObjectNode stored = table.action(1, "add");
        assertThat(json(stored.get("stats").asText()).get("tightBounds").asBoolean(true))
                .isFalse();
        assertThat(table.query("SELECT max(id) FROM t")).containsExactly("2");
        Path vectorFile;
        try (Stream<Path> files = Files.list(table.file(""))) {
            vectorFile = files.filter(file -> file.toString().endsWith(".bin"))
                    .findAny()
                    .orElseThrow();
        }
        byte[] bytes = Files.readAllBytes(vectorFile);

        ObjectNode inline = stored.deepCopy();
        inline.withObjectProperty("deletionVector")
                .put("storageType", "i")
                .put("pathOrInlineDv", Z85.encode(Arrays.copyOfRange(bytes, 5, bytes.length - 4)))
                .remove("offset");
        table.commit(2, line("add", inline), line("remove", stored));
        table.commit(3, line("remove", inline.deepCopy().without("deletionVector")));
        assertThat(table.ids()).containsExactly("1", "2");

        ObjectNode absolute = stored.deepCopy();
        absolute.withObjectProperty("deletionVector")
                .put("storageType", "p")
                .put("pathOrInlineDv", vectorFile.toUri().toString());
        table.commit(4, line("add", absolute), line("remove", inline));
        assertThat(table.ids()).containsExactly("1", "2");
        bytes[bytes.length - 1]++;
        Files.write(vectorFile, bytes);
        table.assertRefuses("SELECT * FROM t FOR VERSION AS OF 1", "checksum");
    }

    @Test
    void checkpointsKeepWhatOthersWrote() throws SQLException, IOException {
        table.run(
                "CREATE TABLE t TBLPROPERTIES ('delta.checkpointInterval' = '3', 'delta.feature.domainMetadata' = 'supported', 'delta.checkpointPolicy' = 'v2') AS SELECT 1 AS id");
        ObjectNode add = table.action(0, "add").put("dataChange", false);
        add.setAll((ObjectNode) json("{'tags':{'k':'v'},'novel':{'list':['x'],'flag':true}}"));
        table.commit(
                1,
                line("add", add),
                line("metaData", table.action(0, "metaData").put("novel", "kept")),
                json("{'txn':{'appId':'stream','version':7}}"),
                json("{'domainMetadata':{'domain':'theirs','configuration':'{}','removed':false}}"),
                json("{'remove':{'path':'recent','dataChange':true,'deletionTimestamp':99999999999999}}"),
                json("{'remove':{'path':'ancient','dataChange':true,'deletionTimestamp':1}}"));
        table.run("COMMENT ON TABLE t IS 'changed'", "INSERT INTO t VALUES (2)");

        assertThat(table.query("""
   SELECT v FROM (
     SELECT coalesce(c.txn."appId", c."domainMetadata".domain, c.remove.path, c."metaData".novel, c."add".tags['k'] || c."add".novel.list[1]) AS v
     FROM read_parquet('%s') c)
   WHERE v IS NOT NULL""".formatted(table.logFile(3, "checkpoint.parquet"))))
                .containsExactlyInAnyOrder("stream", "theirs", "recent", "kept", "vx");
    }

    @Test
    void commitTimesAreFileTimesForcedToRiseUntilCommitsCarryTheirOwn() throws SQLException, IOException {
        table.run(
                "CREATE TABLE t AS SELECT 1 AS id",
                "INSERT INTO t VALUES (2)",
                "ALTER TABLE t SET TBLPROPERTIES ('delta.enableInCommitTimestamps' = 'true')",
                "INSERT INTO t VALUES (3)");
        for (int version = 0; version <= 3; version++) {
            Files.setLastModifiedTime(
                    table.logFile(version, "json"),
                    FileTime.from(Instant.parse("2020-01-01T00:00:00Z").minusSeconds(version)));
        }

        String countAt = "SELECT count(*) FROM t FOR TIMESTAMP AS OF TIMESTAMP '%s'";
        table.assertRefuses(countAt.formatted("2019-12-31 23:59:59"), "history starts later");
        assertThat(table.query(countAt.formatted("2020-01-01 00:00:00"))).containsExactly("1");
        assertThat(table.query(countAt.formatted("2020-01-02 00:00:00"))).containsExactly("2");
        assertThat(table.action(3, "commitInfo").get("inCommitTimestamp").asLong())
                .isGreaterThan(
                        table.action(2, "commitInfo").get("inCommitTimestamp").asLong());
        assertThat(table.action(2, "metaData")
                        .at("/configuration/delta.inCommitTimestampEnablementVersion")
                        .asText())
                .isEqualTo("2");
    }
}
