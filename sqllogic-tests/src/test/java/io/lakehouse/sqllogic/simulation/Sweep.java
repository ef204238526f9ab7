package io.lakehouse.sqllogic.simulation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.sqllogic.simulation.Change.Trait;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs one statement again and again from the same state, each time with one fault at one of its storage calls. */
final class Sweep {
    private static final Map<Variant, Machine> PREPARED = new EnumMap<>(Variant.class);

    /** Unlike the seeds of the copies that are examined, so that no two draw the same names. */
    private static final long SEED = -1;

    private final Variant variant;
    private final Change change;
    private final Defect defect;
    private final List<Call> calls = new ArrayList<>();
    private final Observation before;
    private final Observation after;

    /** Many faults leave the same files behind, and each such disk is examined once. */
    private final Map<Long, Observation> examined = new HashMap<>();

    /** A fault at the statement's call of this number. */
    record Trial(int number, Fault fault) {}

    /** Empty if the format does not have the statement. */
    static Optional<Sweep> of(Variant variant, Change change, Defect defect) {
        try {
            return Optional.of(new Sweep(variant, change, defect));
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.UNSUPPORTED && change.has(Trait.NOT_IN_EVERY_FORMAT)) {
                return Optional.empty();
            }
            throw e.at(variant + " " + change);
        }
    }

    private Sweep(Variant variant, Change change, Defect defect) {
        this.variant = variant;
        this.change = change;
        this.defect = defect;
        Machine machine = start(Defect.NONE);
        before = observe(machine);
        assertThat(before.past()).as("the trash and the recent past").hasSize(2);
        Fate recorder = call -> {
            calls.add(call);
            return Fault.NONE;
        };
        machine = start(Defect.NONE);
        try (SimulatedProcess process = new SimulatedProcess(machine, recorder)) {
            process.runScript(change.script(variant));
        }
        after = observe(machine);
        assertThat(after.equals(before))
                .as("whether %s leaves %s as %s", change, before, after)
                .isEqualTo(change.has(Trait.SHOWS_NO_CHANGE));
    }

    /** Every fault that applies to each call, and one run with none. */
    List<Trial> trials() {
        List<Trial> trials = new ArrayList<>(List.of(new Trial(0, Fault.NONE)));
        IntStream.range(0, calls.size())
                .forEach(number -> Arrays.stream(Fault.values())
                        .filter(fault -> fault.appliesTo(calls.get(number)))
                        .forEach(fault -> trials.add(new Trial(number, fault))));
        return trials;
    }

    Call callOf(Trial trial) {
        return calls.get(trial.number());
    }

    int disksExamined() {
        return examined.size();
    }

    /** Fails with an {@link AssertionError} that names the trial. */
    void run(Trial trial) {
        try {
            strike(trial);
        } catch (AssertionError | LakehouseException e) {
            throw new AssertionError(
                    variant + " " + change + ", " + trial.fault() + " at call " + trial.number() + " (" + callOf(trial)
                            + "): " + e.getMessage(),
                    e);
        }
    }

    private void strike(Trial trial) {
        Machine machine = start(defect);
        try (SimulatedProcess process = new SimulatedProcess(machine, new Strike(trial))) {
            LakehouseException failure = attempt(process);
            assertThat(process.host().recover()).as("whether the fault struck").isEqualTo(trial.fault() != Fault.NONE);
            boolean crashed = process.host().hasCrashed();
            List<Observation> allowed = crashed ? List.of(before, after) : allowedAfter(failure);
            String outcome = crashed ? "a crash" : failure == null ? "success" : failure.getMessage();

            Machine unplugged = machine.copy(trial.number(), defect);
            Machine running = machine.copy(trial.number(), defect);
            if (!crashed && allowed.equals(List.of(before))) {
                process.runScript(change.script(variant));
            }
            requireAmong(allowed, examine(running), "after " + outcome);
            unplugged.losePower();
            requireAmong(allowed, examine(unplugged), "after " + outcome + " and a loss of power");
        }
    }

    private @Nullable LakehouseException attempt(SimulatedProcess process) {
        try {
            process.runScript(change.script(variant));
            return null;
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.INTERNAL) {
                throw e;
            }
            return e;
        }
    }

    private List<Observation> allowedAfter(@Nullable LakehouseException failure) {
        if (failure == null) {
            return List.of(after);
        }
        boolean isOpen = failure.code() == ErrorCode.COMMIT_UNKNOWN || change.has(Trait.MAY_FAIL_AFTER_TAKING_EFFECT);
        return isOpen ? List.of(before, after) : List.of(before);
    }

    /** Gives the state that a new process finds, having checked that it can carry on from there. */
    private Observation examine(Machine machine) {
        return examined.computeIfAbsent(machine.disk().fingerprint(), unused -> {
            Machine.forgetCaches();
            Observation found = observe(machine);
            requireAmong(List.of(before, after), found, "that a new process finds");
            if (found.equals(before)) {
                try (SimulatedProcess process = new SimulatedProcess(machine, Fate.KIND)) {
                    process.runScript(change.script(variant));
                    requireAmong(List.of(after), Observation.of(process), "after running the statement again");
                }
            }
            Recovery.check(machine, after.tables());
            return found;
        });
    }

    private static void requireAmong(List<Observation> allowed, Observation found, String when) {
        if (!allowed.contains(found)) {
            throw new AssertionError("The state " + when + " has "
                    + allowed.stream().map(found::differenceFrom).collect(joining(", or ")));
        }
    }

    private Machine start(Defect planted) {
        Machine.forgetCaches();
        Machine machine = PREPARED.computeIfAbsent(variant, Change::prepare).copy(SEED, planted);
        Machine.forgetCaches();
        return machine;
    }

    private static Observation observe(Machine machine) {
        try (SimulatedProcess process = new SimulatedProcess(machine, Fate.KIND)) {
            return Observation.of(process);
        }
    }

    private static final class Strike implements Fate {
        private final Trial trial;
        private int count;

        Strike(Trial trial) {
            this.trial = trial;
        }

        @Override
        public Fault before(Call call) {
            return count++ == trial.number() ? trial.fault() : Fault.NONE;
        }
    }
}
