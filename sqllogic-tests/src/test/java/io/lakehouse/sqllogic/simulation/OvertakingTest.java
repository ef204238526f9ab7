package io.lakehouse.sqllogic.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A rival drops, renames or restores a table just before each step of a statement in turn. The build lets it in before
 * the calls that change something, and {@code -Dlakehouse.simulation.everyCall=true} before all.
 */
class OvertakingTest {
    private static final boolean EVERY_CALL = Boolean.getBoolean("lakehouse.simulation.everyCall");
    private static final List<Integer> FIRST_IDS = List.of(1, 2, 3, 4);
    private static final String INSERT = "INSERT INTO t VALUES (5, 50, 1)";

    @ParameterizedTest
    @EnumSource(names = {"ICEBERG_DELETION_VECTORS", "DELTA_COPY_ON_WRITE", "HUDI_COPY_ON_WRITE"})
    void vacuumLeavesTheTableThatTakesTheName(Variant variant) {
        Machine machine = Workload.prepare(variant);
        run(
                machine,
                "CREATE TABLE u (id INT, v INT, p INT) " + variant.clauses() + "; INSERT INTO u VALUES (6, 60, 0);"
                        + " INSERT OVERWRITE u VALUES (7, 70, 1)");
        machine.pass(Duration.ofDays(1));
        if (variant == Variant.ICEBERG_DELETION_VECTORS) {
            run(machine, "ALTER TABLE t SET TBLPROPERTIES ('write.metadata.previous-versions-max' = '1')");
        }
        if (variant != Variant.DELTA_COPY_ON_WRITE) {
            run(machine, "UPDATE t SET v = 12 WHERE id = 1");
        }
        machine.pass(Duration.ofDays(10));

        String creation = "CREATE TABLE t " + variant.clauses() + " AS SELECT 7 AS id, 70 AS v, 1 AS p";
        for (String successor : List.of(creation, "ALTER TABLE u RENAME TO t")) {
            overtake(machine, "VACUUM t", "DROP TABLE t; " + successor, race -> {
                if (race.rivalFailure().isEmpty()) {
                    assertThat(ids(race.machine(), "t")).containsExactly(7);
                    run(race.machine(), "ALTER TABLE t RENAME TO newer; UNDROP TABLE t");
                    assertThat(ids(race.machine(), "t")).isEqualTo(FIRST_IDS);
                }
            });
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ICEBERG_DELETION_VECTORS", "DELTA_COPY_ON_WRITE", "HUDI_MERGE_ON_READ"})
    void aTableThatIsDroppedUnderAWriterComesBack(Variant variant) {
        overtake(Workload.prepare(variant), INSERT, "DROP TABLE t", race -> {
            run(race.machine(), "UNDROP TABLE t");
            checkInsert(race, "t");
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"ICEBERG_DELETION_VECTORS", "DELTA_COPY_ON_WRITE", "HUDI_MERGE_ON_READ"})
    void aTableThatIsRenamedUnderAWriterIsWhole(Variant variant) {
        overtake(Workload.prepare(variant), INSERT, "ALTER TABLE t RENAME TO u", race -> {
            checkInsert(race, "u");
            run(race.machine(), "ALTER TABLE u RENAME TO t");
            checkInsert(race, "t");
        });
    }

    /**
     * Checkpoints forget the files that were removed a week ago, while the log still has the versions that had them.
     */
    @Test
    void vacuumLeavesWhatIsRestored() {
        Machine machine = new Machine();
        run(
                machine,
                "CREATE TABLE t USING delta TBLPROPERTIES ('delta.checkpointInterval' = '2') AS SELECT 1 AS id, 1 AS v;"
                        + " UPDATE t SET id = 2");
        machine.pass(Duration.ofDays(10));
        run(machine, "INSERT INTO t VALUES (3, 3)");

        overtake(
                machine,
                "VACUUM t",
                "RESTORE TABLE t TO VERSION AS OF 0",
                race -> assertThat(ids(race.machine(), "t"))
                        .isEqualTo(race.rivalFailure().isEmpty() ? List.of(1) : List.of(2, 3)));
    }

    /** The rival keeps less, and so deletes manifests that the first VACUUM has yet to read. */
    @Test
    void vacuumPlansAgainWhenAnotherOvertakesItsPlanning() {
        Machine machine = Workload.prepare(Variant.ICEBERG_DELETION_VECTORS);
        run(machine, "INSERT OVERWRITE t VALUES (7, 70, 1)");
        machine.pass(Duration.ofDays(2));
        Machine.forgetCaches();
        AtomicBoolean overtaken = new AtomicBoolean();
        List<String> deletedByRival = new ArrayList<>();
        Fate recorder = call -> {
            if (call.kind() == Call.Kind.DELETE) {
                deletedByRival.add(call.location());
            }
            return Fault.NONE;
        };
        Fate overtakeAtFirstList = call -> {
            if (call.reads() && call.location().contains("/snap-") && !overtaken.getAndSet(true)) {
                assertThat(attempt(machine, recorder, "VACUUM t RETAIN 24 HOURS"))
                        .isEmpty();
                assertThat(deletedByRival).contains(call.location());
            }
            return Fault.NONE;
        };

        assertThat(attempt(machine, overtakeAtFirstList, "VACUUM t")).isEmpty();
        assertThat(overtaken).isTrue();
        assertThat(ids(machine, "t")).containsExactly(7);
    }

    @ParameterizedTest
    @EnumSource(names = {"ICEBERG_DELETION_VECTORS", "DELTA_COPY_ON_WRITE", "HUDI_COPY_ON_WRITE"})
    void twoVacuumsBothSucceed(Variant variant) {
        Machine machine = new Machine();
        run(machine, "CREATE TABLE t " + variant.clauses() + " AS SELECT 1 AS id, 10 AS v, 1 AS p");
        run(machine, "INSERT OVERWRITE t VALUES (6, 60, 1)");
        machine.pass(Duration.ofDays(10));
        run(machine, "INSERT OVERWRITE t VALUES (7, 70, 1)");
        machine.pass(Duration.ofDays(2));
        overtake(machine, "VACUUM t", "VACUUM t RETAIN 24 HOURS", race -> {
            assertThat(race.failure()).isEmpty();
            assertThat(ids(race.machine(), "t")).containsExactly(7);
        });
    }

    /** The rival deletes the log files and the checkpoint that the first VACUUM is about to read. */
    @ParameterizedTest
    @ValueSource(strings = {"classic", "v2"})
    void twoVacuumsCleanOneLog(String checkpoints) {
        Machine machine = new Machine();
        run(
                machine,
                "CREATE TABLE t USING delta TBLPROPERTIES ('delta.logRetentionDuration' = 'interval 1 hour',"
                        + " 'delta.checkpointPolicy' = '" + checkpoints + "') AS SELECT 1 AS id, 10 AS v");
        run(machine, "INSERT OVERWRITE t VALUES (6, 60)");
        machine.pass(Duration.ofDays(10));
        run(machine, "INSERT OVERWRITE t VALUES (7, 70)");
        machine.pass(Duration.ofDays(2));
        overtake(machine, "VACUUM t", "VACUUM t RETAIN 24 HOURS", true, race -> {
            assertThat(race.failure().filter(failure -> failure.code() != ErrorCode.COMMIT_CONFLICT))
                    .isEmpty();
            assertThat(ids(race.machine(), "t")).containsExactly(7);
        });
    }

    /** Only an earlier metadata file tells that a query may still be reading the dropped branch. */
    @Test
    void vacuumStopsWhileAnEarlierVersionCannotBeReached() {
        Machine machine = new Machine();
        run(
                machine,
                "CREATE TABLE t AS SELECT 1 AS id, 1 AS v; ALTER TABLE t CREATE BRANCH b; SET branch = 'b';"
                        + " INSERT INTO t VALUES (2, 2)");
        machine.pass(Duration.ofDays(10));
        run(machine, "ALTER TABLE t DROP BRANCH b");
        Fate outage = call -> {
            if (call.reads() && call.location().endsWith("/v3.metadata.json")) {
                throw new LakehouseException(ErrorCode.UNREACHABLE, "The store does not answer");
            }
            return Fault.NONE;
        };

        assertThat(attempt(machine, outage, "VACUUM t").map(LakehouseException::code))
                .contains(ErrorCode.UNREACHABLE);
    }

    @Test
    void aTableThatIsCreatedInAVanishingSchemaIsAtWorstInTheTrash() {
        Machine machine = new Machine();
        run(machine, "CREATE SCHEMA s");
        AtomicBoolean moved = new AtomicBoolean();
        Fate createThenCrash = call -> {
            if (moved.get()) {
                return Fault.CRASH;
            }
            if (call.kind() == Call.Kind.MOVE_DIRECTORY) {
                run(machine, "CREATE TABLE s.t AS SELECT 1 AS id, 1 AS v");
                moved.set(true);
            }
            return Fault.NONE;
        };

        assertThat(attempt(machine, createThenCrash, "DROP SCHEMA s")).isPresent();
        run(machine, "VACUUM TRASH RETAIN 24 HOURS; UNDROP TABLE s.t");
        assertThat(ids(machine, "s.t")).containsExactly(1);
    }

    private static void checkInsert(Race race, String table) {
        List<Integer> ids = ids(race.machine(), table);
        if (race.failure().isEmpty()) {
            assertThat(ids).containsExactly(1, 2, 3, 4, 5);
        } else if (race.failure().get().code() == ErrorCode.COMMIT_UNKNOWN) {
            assertThat(ids).startsWith(1, 2, 3, 4);
        } else {
            assertThat(ids).isEqualTo(FIRST_IDS);
        }
    }

    private record Race(
            Machine machine, Optional<LakehouseException> failure, Optional<LakehouseException> rivalFailure) {}

    private static void overtake(Machine prepared, String statement, String rivalScript, Consumer<Race> check) {
        overtake(prepared, statement, rivalScript, EVERY_CALL, check);
    }

    private static void overtake(
            Machine prepared, String statement, String rivalScript, boolean atEveryCall, Consumer<Race> check) {
        for (int opening = 0; ; opening++) {
            Machine.forgetCaches();
            Machine machine = prepared.copy(opening, Defect.NONE);
            Rival rival = new Rival(machine, rivalScript, atEveryCall, opening);
            Optional<LakehouseException> failure = attempt(machine, rival, statement);
            if (rival.overtaken.isEmpty()) {
                assertThat(failure).isEmpty();
                assertThat(opening).isPositive();
                return;
            }
            Machine.forgetCaches();
            try {
                check.accept(new Race(machine, failure, rival.failure));
            } catch (AssertionError | LakehouseException e) {
                throw new AssertionError("With " + rivalScript + " before " + rival.overtaken.get() + ": " + e, e);
            }
        }
    }

    private static Optional<LakehouseException> attempt(Machine machine, Fate fate, String script) {
        try (SimulatedProcess process = new SimulatedProcess(machine, fate)) {
            process.runScript(script);
            return Optional.empty();
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.INTERNAL) {
                throw e;
            }
            return Optional.of(e);
        }
    }

    private static void run(Machine machine, String script) {
        try (SimulatedProcess process = new SimulatedProcess(machine, Fate.KIND)) {
            process.runScript(script);
        }
    }

    private static List<Integer> ids(Machine machine, String table) {
        try (SimulatedProcess process = new SimulatedProcess(machine, Fate.KIND)) {
            return process.run("SELECT id, v FROM " + table).stream()
                    .map(row -> (Integer) row.get(0))
                    .toList();
        }
    }

    private static final class Rival implements Fate {
        private final Machine machine;
        private final String script;
        private final boolean atEveryCall;
        private int openingsToWait;
        private Optional<Call> overtaken = Optional.empty();
        private Optional<LakehouseException> failure = Optional.empty();

        Rival(Machine machine, String script, boolean atEveryCall, int openingsToWait) {
            this.atEveryCall = atEveryCall;
            this.machine = machine;
            this.script = script;
            this.openingsToWait = openingsToWait;
        }

        @Override
        public Fault before(Call call) {
            boolean isOpening = call.changes() || (atEveryCall && !isWithinCache(call));
            if (isOpening && openingsToWait-- == 0) {
                overtaken = Optional.of(call);
                failure = attempt(machine, Fate.KIND, script);
            }
            return Fault.NONE;
        }

        /** The same thread cannot enter a cache again, and another VACUUM would read the same Hudi commits. */
        private boolean isWithinCache(Call call) {
            return call.location().endsWith(".avro")
                    || (script.startsWith("VACUUM")
                            && call.reads()
                            && call.location().contains("/timeline/"));
        }
    }
}
