package io.lakehouse.sqllogic.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.sqllogic.simulation.Change.Trait;
import io.lakehouse.sqllogic.simulation.Sweep.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Strikes every kind of writing statement in every variant. By default each gets one of its trials; flags ask for
 * more, and choose among the statements.
 */
class FaultSweepTest {
    private static final int TRIALS = Integer.getInteger("lakehouse.simulation.trials", 1);
    private static final int REPORT_INTERVAL = 500;
    private static final Pattern CHOSEN = Pattern.compile(System.getProperty("lakehouse.simulation.only", ""));

    private final Random random = new Random(Long.getLong("lakehouse.simulation.seed", 0));
    private final List<AssertionError> failures = new ArrayList<>();
    private int statements;
    private int trials;
    private int reportedTrials;
    private int disks;

    @Test
    void everyFaultLeavesTheOldStateOrTheNew() {
        for (Variant variant : Variant.values()) {
            for (Change change : Change.values()) {
                boolean isRepeat = change.has(Trait.IGNORES_FORMAT) && variant != Variant.ICEBERG_DELETION_VECTORS;
                if (!isRepeat && CHOSEN.matcher(variant + "/" + change).find()) {
                    Sweep.of(variant, change, Defect.NONE).ifPresent(this::sweep);
                    if (trials - reportedTrials >= REPORT_INTERVAL) {
                        report(variant + "/" + change);
                    }
                }
            }
        }
        report("the end");
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
        assertThat(trials).isPositive();
    }

    private void report(String place) {
        reportedTrials = trials;
        System.out.printf(
                "Up to %s: %d statements, %d trials, %d disks examined, %d statements wrong%n",
                place, statements, trials, disks, failures.size());
    }

    private void sweep(Sweep sweep) {
        statements++;
        try {
            for (Trial trial : sample(sweep)) {
                trials++;
                sweep.run(trial);
            }
        } catch (AssertionError e) {
            System.out.println(e.getMessage());
            failures.add(e);
        }
        disks += sweep.disksExamined();
    }

    /** Calls that change something come first. */
    private List<Trial> sample(Sweep sweep) {
        List<Trial> all = new ArrayList<>(sweep.trials());
        if (TRIALS >= all.size()) {
            return all;
        }
        Collections.shuffle(all, random);
        all.sort(Comparator.comparing(trial -> !sweep.callOf(trial).changes()));
        return all.subList(0, TRIALS);
    }

    /** The places that are hardest to get right, which a sample could miss. The last such call is struck. */
    @ParameterizedTest
    @CsvSource({
        "ICEBERG_DELETION_VECTORS, RENAME_TABLE,    CRASH,        PUT_IF_ABSENT .*",
        "ICEBERG_DELETION_VECTORS, RENAME_TABLE,    OUTAGE,       FINISH .*",
        "ICEBERG_DELETION_VECTORS, RENAME_VIEW,     CRASH,        MOVE_DIRECTORY .*",
        "ICEBERG_DELETION_VECTORS, UNDROP_TABLE,    FAIL,         DELETE_DIRECTORY .*",
        "ICEBERG_DELETION_VECTORS, CLONE_AS_DELTA,  CRASH,        PUT_IF_ABSENT .*",
        "ICEBERG_DELETION_VECTORS, INSERT,          TEAR,         PUT_IF_ABSENT .*",
        "DELTA_COPY_ON_WRITE,      INSERT,          CRASH_MIDWAY, PUT_IF_ABSENT .*json",
        "HUDI_COPY_ON_WRITE,       CREATE_TABLE_AS, CRASH,        PUT_IF_ABSENT .*commit",
        "HUDI_COPY_ON_WRITE,       CREATE_TABLE_AS, CRASH,        PUT_IF_ABSENT .*properties",
        "HUDI_COPY_ON_WRITE,       CREATE_TABLE_AS, FAIL,         PUT_IF_ABSENT .*properties",
        "HUDI_COPY_ON_WRITE,       UPDATE,          FAIL,         PUT_IF_ABSENT .*commit"
    })
    void aDelicateStepSurvivesItsFault(Variant variant, Change change, Fault fault, String call) {
        Sweep sweep = Sweep.of(variant, change, Defect.NONE).orElseThrow();
        List<Trial> chosen = sweep.trials().stream()
                .filter(trial ->
                        trial.fault() == fault && sweep.callOf(trial).toString().matches(call))
                .toList();
        assertThat(chosen).isNotEmpty();
        sweep.run(chosen.get(chosen.size() - 1));
    }

    @ParameterizedTest
    @CsvSource({
        "FILE_NOT_SYNCED,           ICEBERG_DELETION_VECTORS, INSERT, SELECT * FROM t",
        "COMMIT_NOT_SYNCED,         HUDI_COPY_ON_WRITE,       INSERT, a loss of power",
        "COMMIT_NOT_ATOMIC,         DELTA_COPY_ON_WRITE,      INSERT, 7.json",
        "LOST_REPLY_CALLED_FAILURE, ICEBERG_DELETION_VECTORS, INSERT, no such file",
        "DELETES_NOTHING,           DELTA_COPY_ON_WRITE,      UPDATE, the litter after VACUUM",
        "DELETES_TOO_MUCH,          ICEBERG_POSITION_DELETES, MERGE,  no such file"
    })
    void aPlantedDefectIsFound(Defect defect, Variant variant, Change change, String symptom) {
        Sweep sweep = Sweep.of(variant, change, defect).orElseThrow();
        assertThatThrownBy(() -> sweep.trials().stream()
                        .filter(trial -> trial.fault() == Fault.NONE
                                || sweep.callOf(trial).kind() == Call.Kind.PUT_IF_ABSENT)
                        .forEach(sweep::run))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(symptom);
    }
}
