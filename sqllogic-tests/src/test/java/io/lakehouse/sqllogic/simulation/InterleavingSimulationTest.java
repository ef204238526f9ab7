package io.lakehouse.sqllogic.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.simulation.SerialModel.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random schedules against a serial model. Flags choose the first seed how many follow, and the variants. */
class InterleavingSimulationTest {
    private static final long FIRST_SEED = Long.getLong("lakehouse.simulation.seed", 0);
    private static final int SCHEDULES = Integer.getInteger("lakehouse.simulation.schedules", 200);
    private static final Pattern CHOSEN = Pattern.compile(System.getProperty("lakehouse.simulation.only", ""));
    private static final int REPORT_INTERVAL = 2000;
    private static final int MAX_FAILURES = 20;

    @Test
    void everyScheduleHasASerialOrder() {
        List<AssertionError> failures = new ArrayList<>();
        Map<Outcome, Integer> transactions = new EnumMap<>(Outcome.class);
        long faults = 0;
        int digest = 0;
        long[] seeds = LongStream.range(FIRST_SEED, FIRST_SEED + SCHEDULES)
                .filter(seed -> CHOSEN.matcher(Schedule.variantOf(seed).name()).find())
                .toArray();
        for (int done = 1; done <= seeds.length && failures.size() < MAX_FAILURES; done++) {
            try {
                Schedule.Summary summary = new Schedule(seeds[done - 1], Defect.NONE).run();
                summary.outcomes().forEach(outcome -> transactions.merge(outcome, 1, Integer::sum));
                faults += summary.faults();
                digest = digest * 31 + summary.traceHash();
            } catch (AssertionError e) {
                System.out.println(e.getMessage());
                failures.add(e);
            }
            if (done % REPORT_INTERVAL == 0 || done == seeds.length) {
                System.out.printf(
                        "%d schedules, seeds %d to %d, %d wrong; %d faults; transactions %s; digest %08x%n",
                        done, FIRST_SEED, seeds[done - 1], failures.size(), faults, transactions, digest);
            }
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
        assertThat(transactions).containsKey(Outcome.COMMITTED);
    }

    @Test
    void aSeedRepeatsCallForCall() {
        for (int seed = 0; seed < Variant.values().length; seed++) {
            List<Schedule.Traced> first = new Schedule(seed, Defect.NONE).run().trace();
            List<Schedule.Traced> second = new Schedule(seed, Defect.NONE).run().trace();
            for (int call = 0; call < Math.min(first.size(), second.size()); call++) {
                assertThat(second.get(call)).as("seed %d, call %d", seed, call).isEqualTo(first.get(call));
            }
            assertThat(second).hasSameSizeAs(first);
        }
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "FILE_NOT_SYNCED",
                "COMMIT_OVERWRITES",
                "DELETES_TOO_MUCH",
                "LOCKS_ARE_SHARED",
                "READS_NOT_VALIDATED"
            })
    void aPlantedDefectIsFound(Defect defect) {
        assertThatThrownBy(() -> LongStream.range(0, 1000).forEach(seed -> new Schedule(seed, defect).run()))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith("Seed ");
    }
}
