package io.lakehouse.sqllogic.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.delta.log.LogDirectory;
import io.lakehouse.storage.delta.log.LogLoader;
import io.lakehouse.storage.table.TablePlace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The caches follow the size of a table, and not the length of its history. */
class CacheEvictionTest {
    @ParameterizedTest
    @EnumSource(names = {"ICEBERG_DELETION_VECTORS", "DELTA_COPY_ON_WRITE", "HUDI_COPY_ON_WRITE"})
    void whatIsSupersededOrDroppedIsForgotten(Variant variant) {
        Machine.forgetCaches();
        Machine machine = Workload.prepare(variant);
        List<String> read = new ArrayList<>();
        Fate recorder = call -> {
            if (call.kind() == Call.Kind.OPEN && call.location().matches(".*/p=[01]/.*parquet")) {
                read.add(call.location());
            }
            return Fault.NONE;
        };
        try (SimulatedProcess process = new SimulatedProcess(machine, recorder)) {
            process.run("SELECT sum(v) FROM t WHERE p = 1");
            List<String> superseded = List.copyOf(read);
            read.clear();
            process.run("SELECT sum(v) FROM t WHERE p = 0");
            List<String> live = List.copyOf(read);
            assertThat(SharedCaches.count(superseded::contains)).isPositive();

            for (int commit = 0; commit < 36; commit++) {
                process.run("UPDATE t SET v = v + 1 WHERE p = 1");
            }
            assertThat(SharedCaches.count(superseded::contains)).isZero();
            assertThat(SharedCaches.count(live::contains))
                    .isEqualTo(live.stream().distinct().count());

            process.run("VACUUM t");
            assertThat(SharedCaches.count(location -> location.contains("/snap-")))
                    .isLessThan(16);
            process.run("DROP TABLE t");
            assertThat(SharedCaches.count(location -> location.startsWith(Machine.WAREHOUSE)))
                    .isZero();
        }
    }

    @Test
    void deltaForgetsExpiredTombstonesWhenItCheckpoints() {
        Machine.forgetCaches();
        Machine machine = new Machine();
        try (SimulatedProcess process = new SimulatedProcess(machine, Fate.KIND)) {
            TablePlace place = new TablePlace("t", new SimulatedStore(process.host()), Machine.WAREHOUSE + "/main/t");
            LogLoader log = new LogLoader(new LogDirectory(place));
            process.run("CREATE TABLE t USING delta TBLPROPERTIES ('delta.checkpointInterval' = '3') AS SELECT 1 AS v");
            process.run("INSERT OVERWRITE t VALUES (2)");
            machine.pass(Duration.ofDays(8));
            process.run("INSERT OVERWRITE t VALUES (3)");
            assertThat(log.newest().tombstones()).hasSize(2);

            process.run("INSERT INTO t VALUES (4)");
            assertThat(log.newest().tombstones()).hasSize(1);
        }
    }
}
