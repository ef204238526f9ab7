package io.lakehouse.sqllogic.delta;

import static io.lakehouse.sqllogic.delta.LoggedTable.json;
import static io.lakehouse.sqllogic.delta.LoggedTable.line;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BIGINT       | -5L                | -5
            DECIMAL(5,2) | 1.5                | 1.50
            DOUBLE       | 2                  | 2.0
            VARCHAR      | 'a b'              | a b
            DATE         | date'2024-02-29'   | 2024-02-29
            BOOLEAN      | TRUE               | true
            INT          | NULL               |
            """)
    void literalDefaultsAreApplied(String type, String sparkSql, @Nullable String expected)
            throws SQLException, IOException {
        table.run("CREATE TABLE t (id INT, v " + type
                + ") TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported')");
        table.annotate(1, "CURRENT_DEFAULT", new TextNode(sparkSql));
        table.run("INSERT INTO t (id) VALUES (1)");

        assertThat(table.query("SELECT v FROM t")).containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "name"})
    void shreddedVariantsAreReadAndRewritten(String mapping) throws SQLException, IOException {
        Path exported = warehouse.resolve("shredded.parquet");
        // The metadata is a dictionary of the one name "a".
        table.run(
                "CREATE TABLE t (id INT, v VARIANT) TBLPROPERTIES ('delta.feature.variantShredding' = 'supported')",
                """
                COPY (SELECT 1 AS id, CAST(ROW(x'0101000161', NULL, ROW(ROW(NULL, 42))) AS ROW(
                  metadata VARBINARY, "value" VARBINARY, typed_value ROW(a ROW("value" VARBINARY, typed_value INT)))) AS v)
                TO '%s'""".formatted(exported));
        long size = Files.size(Files.move(exported, table.file("shredded.parquet")));
        table.commit(1, json("{'add':{'path':'shredded.parquet','partitionValues':{},'size':" + size + "}}"));
        table.run("ALTER TABLE t SET TBLPROPERTIES ('delta.columnMapping.mode' = '" + mapping + "')");

        assertThat(table.query("SELECT v FROM t WHERE v IS NOT NULL")).containsExactly("{\"a\":42}");
        table.run("UPDATE t SET id = 2");
        assertThat(table.query("SELECT v FROM t WHERE id = 2")).containsExactly("{\"a\":42}");
    }

    @Test
    void filesWithoutStatisticsGetRowIds() throws SQLException, IOException {
        table.run("CREATE TABLE t AS SELECT * FROM (VALUES 1, 2) v (id)");
        table.commit(1, line("add", table.action(0, "add").without("stats")));
        table.run("ALTER TABLE t SET TBLPROPERTIES ('delta.enableRowTracking' = 'true')", "INSERT INTO t VALUES (3)");
        assertThat(table.query("SELECT _row_id FROM t ORDER BY id")).containsExactly("0", "1", "2");

        table.run("DELETE FROM t", "RESTORE TABLE t TO VERSION AS OF 1");
        assertThat(table.ids()).containsExactly("1", "2");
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

    @ParameterizedTest
    @ValueSource(strings = {"abc", "abc?"})
    void aMaximumThatWasCutAtAnEmojiLosesNoRow(String prefix) throws SQLException, IOException {
        String value = "abc" + Character.toString(0x1F600) + "d";
        table.run("CREATE TABLE t AS SELECT 1 AS id, '" + value + "' AS s");
        JsonNode statistics =
                json("{'numRecords':1,'minValues':{'s':'abc'},'maxValues':{'s':'" + prefix + "\\uFFFD'}}");
        table.commit(1, line("add", table.action(0, "add").put("stats", statistics.toString())));

        assertThat(table.query("SELECT id FROM t WHERE s = '" + value + "'")).containsExactly("1");
    }

    @Test
    void cleanUpDeletesOnlyOldSidecarsThatNoCheckpointNames() throws SQLException, IOException {
        table.run(
                "CREATE TABLE t TBLPROPERTIES ('delta.checkpointInterval' = '3', 'delta.checkpointPolicy' = 'v2') AS SELECT 1 AS id",
                "COMMENT ON TABLE t IS 'one'",
                "COMMENT ON TABLE t IS 'two'");
        Path expired = checkpointWithSidecar(1);
        Path needed = checkpointWithSidecar(2);
        Path young = Files.copy(needed, needed.resolveSibling("unfinished.parquet"));
        for (Path old : List.of(expired, needed)) {
            Files.setLastModifiedTime(old, FileTime.fromMillis(0));
        }
        for (int version = 0; version <= 2; version++) {
            Files.setLastModifiedTime(table.logFile(version, "json"), FileTime.fromMillis(version));
        }
        table.run("INSERT INTO t VALUES (2)");

        assertThat(List.of(expired, table.logFile(1, "json"))).noneMatch(Files::exists);
        assertThat(List.of(needed, young)).allMatch(Files::exists);
        assertThat(table.query("SELECT id FROM t FOR VERSION AS OF 2")).containsExactly("1");
    }

    /** Writes a V2 checkpoint with the first version's file, and gives its sidecar. */
    private Path checkpointWithSidecar(long version) throws SQLException, IOException {
        Path sidecar =
                Files.createDirectories(table.file("_delta_log/_sidecars")).resolve(version + ".parquet");
        Path exported = warehouse.resolve("sidecar.parquet");
        ObjectNode add = table.action(0, "add");
        table.run("COPY (SELECT CAST(ROW('%s', %s) AS ROW(path VARCHAR, size BIGINT)) AS \"add\") TO '%s'"
                .formatted(add.get("path").asText(), add.get("size"), exported));
        Files.move(exported, sidecar);
        Files.write(
                table.logFile(version, "checkpoint.80a083e8-7026-4e79-81be-64bd76c43a11.json"),
                Stream.of(
                                json("{'checkpointMetadata':{'version':" + version + "}}"),
                                json("{'sidecar':{'path':'" + sidecar.getFileName() + "'}}"),
                                line("protocol", table.action(0, "protocol")),
                                line("metaData", table.action(version, "metaData")))
                        .map(JsonNode::toString)
                        .toList());
        return sidecar;
    }

    @Test
    void writesToAClusteredTableHaveStatisticsAndKeepItsDomain() throws SQLException, IOException {
        table.run("""
                CREATE TABLE t (id INT, n INT) TBLPROPERTIES ('delta.feature.clustering' = 'supported',
                  'delta.dataSkippingNumIndexedCols' = '1', 'delta.checkpointInterval' = '3')""");
        ObjectNode domain = (ObjectNode) json("{'domain':'delta.clustering','removed':false}");
        String columns = json("{'clusteringColumns':[['n']]}").toString();
        table.commit(1, line("domainMetadata", domain.put("configuration", columns)));
        table.run("INSERT INTO t VALUES (1, 7), (2, 8)", "UPDATE t SET n = 9 WHERE id = 1");

        JsonNode statistics = json(table.action(3, "add").get("stats").asText());
        assertThat(statistics.at("/minValues/n").asInt()).isEqualTo(8);
        assertThat(statistics.at("/maxValues/n").asInt()).isEqualTo(9);
        assertThat(table.query("SELECT c.\"domainMetadata\".configuration FROM read_parquet('%s') c"
                        .formatted(table.logFile(3, "checkpoint.parquet"))))
                .contains(columns);
        table.assertRefuses("CREATE OR REPLACE TABLE t (id INT)", "clustered");
    }

    @Test
    void aTimeIsFoundWithoutReadingEveryCommit() throws SQLException, IOException {
        table.run("CREATE TABLE t TBLPROPERTIES ('delta.enableInCommitTimestamps' = 'true') AS SELECT 0 AS id");
        for (int id = 1; id <= 11; id++) {
            table.run("INSERT INTO t VALUES (" + id + ")");
        }
        Files.writeString(table.logFile(9, "json"), "unreadable");

        for (int version = 0; version <= 5; version++) {
            long millis =
                    table.action(version, "commitInfo").get("inCommitTimestamp").asLong();
            assertThat(table.query("SELECT max(id) FROM t FOR TIMESTAMP AS OF TIMESTAMPTZ '%s'"
                            .formatted(Instant.ofEpochMilli(millis))))
                    .containsExactly(Integer.toString(version));
        }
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
