package io.lakehouse.sqllogic.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.TableVariant;
import io.lakehouse.sqllogic.write.RandomChanges.Change;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs random statements on a table and on a model of it, and compares every snapshot that the table retains. Replaying
 * the change feed on an earlier state must give the present one.
 * {@code -Dlakehouse.model.seeds=N} tries more histories.
 */
class ModelTest {
    private static final int SEEDS = Integer.getInteger("lakehouse.model.seeds", 1);
    private static final int STEPS = 50;
    private static final int LONG_REPLAY_INTERVAL = 7;

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void everyRetainedSnapshotMatchesTheModel(TableVariant variant) throws SQLException {
        // Delta's history outlives the files of its versions, unless its log is kept no longer than they are.
        check(
                variant,
                variant.format().equals("delta")
                        ? "TBLPROPERTIES ('delta.logRetentionDuration' = 'interval 0 hours')"
                        : "");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "HUDI.*")
    void soDoesEverySnapshotOfAKeyedTable(TableVariant variant) throws SQLException {
        check(variant, "TBLPROPERTIES ('primaryKey' = 'id')");
    }

    private void check(TableVariant variant, String properties) throws SQLException {
        for (int round = 0; round < SEEDS; round++) {
            long seed = (long) round * TableVariant.values().length + (variant.name() + properties).hashCode();
            try (Client client = new Client(Client.url(variant, directory.resolve("round" + round)))) {
                History history = new History(client, variant, new Random(seed));
                try {
                    history.run(properties);
                } catch (SQLException | AssertionError e) {
                    throw new AssertionError("Seed " + seed + ":\n" + String.join(";\n", history.script), e);
                }
            }
        }
    }

    private static final class History {
        private final Client client;
        private final Random random;
        private final boolean listsArchivedVersions;
        private final RandomChanges changes;
        private final List<String> script = new ArrayList<>();
        private final Map<String, ModelTable> byVersion = new HashMap<>();
        private ModelTable model = new ModelTable(List.of(RandomChanges.PARTITION, RandomChanges.FIRST));

        History(Client client, TableVariant variant, Random random) {
            this.listsArchivedVersions = variant.format().equals("hudi");
            this.client = client;
            this.random = random;
            this.changes = new RandomChanges(random, variant);
        }

        void run(String properties) throws SQLException {
            execute("SET vacuum_retention_check = false");
            execute("CREATE TABLE t (id BIGINT NOT NULL, pt INT, c1 INT) PARTITIONED BY (pt) " + properties);

            FeedReplay sinceVacuum = new FeedReplay(client, model);
            for (int step = 0; step < STEPS; step++) {
                FeedReplay sinceStep = new FeedReplay(client, model);
                int firstStatement = script.size();
                step();
                compareCurrent();
                if (script.stream().skip(firstStatement).anyMatch(sql -> sql.startsWith("VACUUM"))
                        || !sinceVacuum.isRetained()) {
                    sinceVacuum = new FeedReplay(client, model);
                } else {
                    (step % LONG_REPLAY_INTERVAL == 0 ? sinceVacuum : sinceStep).check(model);
                }
                versions().forEach(version -> byVersion.putIfAbsent(version, model.copy()));
            }
            compareRetained();
        }

        private void step() throws SQLException {
            switch (random.nextInt(20)) {
                case 0, 1, 2 -> apply(changes.changeShape(model));
                case 3, 4, 5 -> transaction();
                case 6 -> execute("OPTIMIZE t");
                case 7 -> execute(random.nextBoolean() ? "OPTIMIZE t WHERE pt = 1" : "OPTIMIZE t ZORDER BY (id)");
                case 8 -> vacuum();
                case 9 -> restore();
                case 10 -> fail();
                default -> apply(changes.changeRows(model));
            }
        }

        private void transaction() throws SQLException {
            ModelTable before = model.copy();
            List<String> versionsBefore = versions();
            execute("BEGIN");
            for (int i = random.nextInt(4); i >= 0; i--) {
                apply(changes.changeRows(model));
                if (random.nextInt(4) == 0) {
                    fail();
                }
                compareCurrent();
            }
            if (random.nextInt(4) == 0) {
                execute("ROLLBACK");
                model = before;
            } else {
                execute("COMMIT");
            }
            assertThat(versions().stream().filter(version -> !versionsBefore.contains(version)))
                    .hasSizeLessThan(2);
        }

        private void fail() {
            if (!model.rows().isEmpty()) {
                assertThatThrownBy(() -> execute(changes.failingUpdate(model))).hasMessageContaining("zero");
            }
        }

        private void vacuum() throws SQLException {
            compareRetained();
            execute(random.nextBoolean() ? "VACUUM t RETAIN 0 HOURS" : "VACUUM t");
            versions().forEach(version -> byVersion.putIfAbsent(version, model.copy()));
            compareRetained();
        }

        /** Formats differ on whether RESTORE brings back old columns, so only versions with today's are chosen. */
        private void restore() throws SQLException {
            List<String> candidates = versions().stream()
                    .filter(version -> byVersion.get(version).columns().equals(model.columns()))
                    .toList();
            if (!candidates.isEmpty()) {
                String version = candidates.get(random.nextInt(candidates.size()));
                execute("RESTORE TABLE t TO VERSION AS OF " + version);
                model = byVersion.get(version).copy();
            }
        }

        private void compareCurrent() throws SQLException {
            assertThat(client.rows("SELECT * FROM t ORDER BY id")).isEqualTo(model.lines());
            assertThat(client.number("SELECT count(*) FROM t"))
                    .isEqualTo(model.rows().size());
        }

        private void compareRetained() throws SQLException {
            for (String version : versions()) {
                assertThat(client.rows("SELECT * FROM t FOR VERSION AS OF " + version + " ORDER BY id"))
                        .as("version %s", version)
                        .isEqualTo(byVersion.get(version).lines());
            }
        }

        private List<String> versions() throws SQLException {
            return client.rows("SELECT version FROM \"t$history\""
                    + (listsArchivedVersions ? " WHERE NOT is_archived" : "") + " ORDER BY committed_at");
        }

        private void apply(Change change) throws SQLException {
            assertThat(execute(change.sql())).as("update count").isEqualTo(change.count());
        }

        private long execute(String sql) throws SQLException {
            script.add(sql);
            return client.execute(sql);
        }
    }
}
