package io.lakehouse.sqllogic.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.TestFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the change feed reads and holds, and its versions by number, which a script cannot know. */
class ChangeFeedTest {
    @TempDir
    Path directory;

    private static List<String> versions(Client client) throws SQLException {
        return client.rows("SELECT version FROM \"t$history\" ORDER BY committed_at");
    }

    private static String newest(Client client) throws SQLException {
        List<String> versions = versions(client);
        return versions.get(versions.size() - 1);
    }

    private static String changes(String range) {
        return "SELECT id, n, _change_type FROM table_changes('t', " + range + ") ORDER BY id, n";
    }

    private Client create(String options) throws SQLException {
        Client client = new Client("jdbc:lakehouse:" + directory + "?vacuum_retention_check=false");
        client.execute("CREATE TABLE t (id BIGINT, n INT, pt INT) PARTITIONED BY (pt) " + options);
        return client;
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2", "3"})
    void aReplacementShowsWhatItRemovedOrSaysThatItHasExpired(String formatVersion) throws Exception {
        try (Client client = create("TBLPROPERTIES ('format-version' = '" + formatVersion + "')")) {
            client.execute("INSERT INTO t VALUES (1, 0, 1)");
            client.execute("CREATE OR REPLACE TABLE t AS SELECT 2::BIGINT AS id, 0 AS n, 1 AS pt");
            String replaced = newest(client);
            client.execute("ALTER TABLE t CREATE BRANCH side");
            client.execute("SET branch = side");
            client.execute("INSERT INTO t VALUES (3, 0, 1)");
            client.execute("RESET branch");

            assertThat(client.rows(changes(replaced))).containsExactly("1 0 delete", "2 0 insert");
            assertThat(client.rows(changes(replaced + ", 'side'")))
                    .containsExactly("1 0 delete", "2 0 insert", "3 0 insert");
            client.execute("VACUUM t RETAIN 0 HOURS");
            assertThatThrownBy(() -> client.rows(changes(replaced))).hasMessageContaining("expired");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "USING iceberg",
                "USING delta TBLPROPERTIES ('delta.enableRowTracking' = 'true')",
                "USING delta TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true')",
                "USING hudi TBLPROPERTIES ('primaryKey' = 'id')",
                "USING hudi TBLPROPERTIES ('primaryKey' = 'id', 'type' = 'mor')"
            })
    void bothEndsAreIncludedAndOtherFilesAreNotRead(String options) throws Exception {
        try (Client client = create(options)) {
            client.execute("INSERT INTO t VALUES (1, 0, 1), (2, 0, 1), (3, 0, 1), (4, 0, 2)");
            String inserted = newest(client);
            client.execute("UPDATE t SET n = 1 WHERE id = 1");
            String updated = newest(client);
            client.execute("DELETE FROM t WHERE id = 2");
            String deleted = newest(client);
            client.execute("INSERT INTO t VALUES (5, 0, 1)");
            for (Path file : TestFiles.find(directory, ".parquet")) {
                if (file.toString().contains("pt=2")) {
                    Files.write(file, new byte[(int) Files.size(file)]);
                }
            }

            assertThat(client.rows(changes(updated + ", " + deleted)))
                    .containsExactly("1 0 update_preimage", "1 1 update_postimage", "2 0 delete");
            assertThat(client.rows(changes("'" + deleted + "'"))).containsExactly("2 0 delete", "5 0 insert");
            assertThat(client.rows("SELECT DISTINCT _commit_version, _commit_timestamp FROM table_changes('t', "
                            + inserted + ") WHERE _commit_version = " + deleted))
                    .isEqualTo(
                            client.rows("SELECT version, committed_at FROM \"t$history\" WHERE version = " + deleted));
            assertThatThrownBy(() -> client.rows(changes(deleted + ", " + updated)))
                    .hasMessageContaining("does not come before");
            try (PreparedStatement prepared = client.connection().prepareStatement(changes("?, ?"))) {
                assertThat(prepared.getMetaData().getColumnName(3)).isEqualTo("_change_type");
                prepared.setLong(1, Long.parseLong(deleted));
                prepared.setLong(2, Long.parseLong(deleted));
                try (ResultSet rows = prepared.executeQuery()) {
                    assertThat(rows.next()).isTrue();
                    assertThat(rows.getString(3)).isEqualTo("delete");
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "USING iceberg",
                "USING delta",
                "USING delta TBLPROPERTIES ('delta.logRetentionDuration' = 'interval 0 hours')",
                "USING hudi TBLPROPERTIES ('primaryKey' = 'id')"
            })
    void anExpiredRangeIsAnError(String options) throws SQLException {
        try (Client client = create(options)) {
            client.execute("INSERT INTO t VALUES (1, 0, 1), (2, 0, 1)");
            String inserted = newest(client);
            client.execute("INSERT OVERWRITE t VALUES (3, 0, 1)");
            String overwritten = newest(client);
            client.execute("VACUUM t RETAIN 0 HOURS");
            client.execute("INSERT INTO t VALUES (4, 0, 1)");

            for (String from : List.of(inserted, overwritten, "TIMESTAMP '2000-01-01 00:00:00'")) {
                assertThatThrownBy(() -> client.rows(changes(from))).as(from).hasMessageContaining("expired");
            }
            assertThat(client.rows(changes(newest(client)))).containsExactly("4 0 insert");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "3"})
    void rowsAreMatchedOnDiskWhenMemoryIsShort(String formatVersion) throws Exception {
        try (Client client = create(
                "TBLPROPERTIES ('format-version' = '" + formatVersion + "', 'write.update.mode' = 'copy-on-write')")) {
            client.execute("INSERT INTO t SELECT i % 20000, 0, 1 FROM generate_series(1, 60000) g (i)");
            client.execute("UPDATE t SET n = 1 WHERE id % 1000 = 7");
            String totals =
                    "SELECT n, count(*), sum(id) FROM table_changes('t', " + newest(client) + ") GROUP BY n ORDER BY n";
            client.execute("SET memory_limit = '1MB'");

            assertThat(client.rows(totals)).containsExactly("0 60 570420", "1 60 570420");
            client.execute("SET temp_directory = '" + Files.createFile(directory.resolve("no directory")) + "'");
            assertThatThrownBy(() -> client.rows(totals)).hasMessageContaining("temp_directory");
        }
    }

    @Test
    void aRestoredIcebergSnapshotIsAStepOfItsOwn() throws SQLException {
        try (Client client = create("USING iceberg")) {
            client.execute("INSERT INTO t VALUES (1, 0, 1)");
            String first = newest(client);
            client.execute("UPDATE t SET n = 1");
            String second = newest(client);
            client.execute("RESTORE TABLE t TO VERSION AS OF " + first);

            assertThat(client.rows(changes(first + ", " + first))).containsExactly("1 0 insert");
            assertThat(client.rows("SELECT n, _change_type FROM table_changes('t', " + second + ", " + first
                            + ") WHERE _commit_version = " + first + " ORDER BY n"))
                    .containsExactly("0 update_postimage", "1 update_preimage");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cow", "mor"})
    void aHudiRestoreShowsOnlyWhatItUndid(String type) throws SQLException {
        try (Client client = create("USING hudi TBLPROPERTIES ('primaryKey' = 'id', 'type' = '" + type + "')")) {
            client.execute("INSERT INTO t VALUES (1, 0, 1), (2, 0, 1), (3, 0, 1)");
            String first = newest(client);
            client.execute("INSERT INTO t VALUES (1, 1, 1), (4, 0, 1)");
            client.execute("DELETE FROM t WHERE id = 2");
            client.execute("RESTORE TABLE t TO VERSION AS OF " + first);

            assertThat(client.rows(changes(newest(client))))
                    .containsExactly("1 0 update_postimage", "1 1 update_preimage", "2 0 insert", "4 0 delete");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cow", "mor"})
    void hudiCommitsThatCompleteOutOfOrderAreEachSeenOnce(String type) throws SQLException {
        try (Client client = create("USING hudi TBLPROPERTIES ('primaryKey' = 'id', 'type' = '" + type + "')");
                Client slow = new Client("jdbc:lakehouse:" + directory)) {
            client.execute("INSERT INTO t VALUES (1, 0, 1), (2, 0, 2)");
            slow.execute("BEGIN");
            slow.execute("UPDATE t SET n = 1 WHERE pt = 1");
            client.execute("DELETE FROM t WHERE id = 2");
            String deleted = newest(client);
            Timestamp seen = lastCommitTime(client);
            slow.execute("COMMIT");
            String updated = newest(client);
            assertThat(updated).isLessThan(deleted);

            List<String> update = List.of("1 0 update_preimage", "1 1 update_postimage");
            assertThat(changesBetween(client, seen, seen)).containsExactly("2 0 delete");
            assertThat(changesBetween(client, new Timestamp(seen.getTime() + 1), lastCommitTime(client)))
                    .isEqualTo(update);
            assertThat(client.rows(changes(updated + ", " + updated))).isEqualTo(update);
            assertThat(client.rows(changes(deleted + ", " + deleted))).containsExactly("2 0 delete");
            assertThat(client.rows(changes(updated))).hasSize(3).containsAll(update);
        }
    }

    private static Timestamp lastCommitTime(Client client) throws SQLException {
        try (PreparedStatement query =
                        client.connection().prepareStatement("SELECT max(committed_at) FROM \"t$history\"");
                ResultSet rows = query.executeQuery()) {
            assertThat(rows.next()).isTrue();
            return rows.getTimestamp(1);
        }
    }

    private static List<String> changesBetween(Client client, Timestamp from, Timestamp to) throws SQLException {
        try (PreparedStatement query = client.connection().prepareStatement(changes("?, ?"))) {
            query.setTimestamp(1, from);
            query.setTimestamp(2, to);
            List<String> found = new ArrayList<>();
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    found.add(rows.getLong(1) + " " + rows.getInt(2) + " " + rows.getString(3));
                }
            }
            return found;
        }
    }

    /** The clone numbers the rows 0 to 2, and the rewritten file stores the source's numbers, 1 to 3. */
    @Test
    void theRowIdsOfARefreshedCloneAreNotMistakenForItsSources() throws SQLException {
        try (Client client = new Client("jdbc:lakehouse:" + directory + "?vacuum_retention_check=false")) {
            client.execute("CREATE TABLE source (id INT, n INT) PARTITIONED BY (truncate(10, id))"
                    + " TBLPROPERTIES ('write.update.mode' = 'copy-on-write')");
            client.execute("INSERT INTO source VALUES (0, 0), (11, 0), (12, 0), (13, 0)");
            client.execute("DELETE FROM source WHERE id = 0");
            client.execute("CREATE TABLE t SHALLOW CLONE source");
            client.execute("UPDATE source SET n = 1 WHERE id = 13");
            client.execute("CREATE OR REPLACE TABLE t SHALLOW CLONE source");
            assertThat(client.rows(changes(newest(client)))).containsExactly("13 0 delete", "13 1 insert");

            client.execute("VACUUM t RETAIN 0 HOURS");
            assertThatThrownBy(() -> client.rows(changes(newest(client)))).hasMessageContaining("expired");
        }
    }
}
