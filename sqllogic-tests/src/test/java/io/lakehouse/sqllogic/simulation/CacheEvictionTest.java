package io.lakehouse.sqllogic.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.cache.SharedCaches;
import java.util.ArrayList;
import java.util.List;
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
}
