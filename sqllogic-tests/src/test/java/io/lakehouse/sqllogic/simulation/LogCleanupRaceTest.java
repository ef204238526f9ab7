package io.lakehouse.sqllogic.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A rival's checkpoint deletes expired Delta log files just before each read of an old one in turn. */
class LogCleanupRaceTest {
    private static final String OLD_LOG_FILE = ".*/_delta_log/0+[0-2]\\.json";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM \"t$history\"",
                "VACUUM t RETAIN 1000 HOURS",
                "RESTORE TABLE t TO TIMESTAMP AS OF '2030-01-02 00:00:00'"
            })
    void aStatementWorksOrFindsItsVersionExpired(String sql) {
        Machine.forgetCaches();
        Machine prepared = Workload.prepare(Variant.DELTA_COPY_ON_WRITE);
        int races = 0;
        while (runWithRivalAt(races, prepared.copy(races, Defect.NONE), sql)) {
            races++;
        }
        assertThat(races).isPositive();
    }

    /** False if the statement made fewer reads than that. */
    private static boolean runWithRivalAt(int read, Machine machine, String sql) {
        Machine.forgetCaches();
        Rival rival = new Rival(machine, read);
        try (SimulatedProcess process = new SimulatedProcess(machine, rival)) {
            process.run(sql);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.VERSION_NOT_FOUND || !sql.startsWith("RESTORE")) {
                throw e;
            }
        }
        return rival.readsToWait < 0;
    }

    private static final class Rival implements Fate {
        private final Machine machine;
        private int readsToWait;

        Rival(Machine machine, int readsToWait) {
            this.machine = machine;
            this.readsToWait = readsToWait;
        }

        @Override
        public Fault before(Call call) {
            if (call.reads() && call.location().matches(OLD_LOG_FILE) && readsToWait-- == 0) {
                try (SimulatedProcess process = new SimulatedProcess(machine, Fate.KIND)) {
                    process.run("INSERT INTO t VALUES (9, 90, 1)");
                }
                assertThat(machine.disk().file(call.location())).isNull();
            }
            return Fault.NONE;
        }
    }
}
