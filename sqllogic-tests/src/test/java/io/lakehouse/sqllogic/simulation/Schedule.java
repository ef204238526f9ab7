package io.lakehouse.sqllogic.simulation;

import static java.util.stream.Collectors.joining;

import io.lakehouse.sqllogic.simulation.SerialModel.Event;
import io.lakehouse.sqllogic.simulation.SerialModel.Outcome;
import io.lakehouse.sqllogic.simulation.SerialModel.Step;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * One random interleaving of writers, a reader and upkeep on one table, with or without faults, ended by a loss of
 * power. The seed decides everything.
 */
final class Schedule {
    private static final List<Variant> VARIANTS = List.of(Variant.values());
    private static final Map<Variant, Machine> PREPARED = new EnumMap<>(Variant.class);

    /** Rare switches let whole statements pass one that stands still; frequent ones find narrow windows. */
    private static final double[] SWITCH_CHANCES = {0.01, 0.03, 0.08};

    private static final int WEIGHT_OF_A_COMMIT = 6;
    private static final double FAULT_CHANCE = 0.004;
    private static final int TRACED_CALLS = Integer.getInteger("lakehouse.simulation.trace", 0);

    private final long seed;
    private final Variant variant;
    private final Machine machine;
    private final RandomGenerator random;
    private final Scheduler scheduler;
    private final Workload workload;
    private final double switchChance;
    private final boolean hasFaults;
    private final boolean sharesCaches;
    private final List<Event> history = new ArrayList<>();
    private final List<Traced> trace = new ArrayList<>();
    private int time;

    record Traced(int process, Call call, Fault fault) {}

    /** What happened, for totals and to compare two runs. */
    record Summary(List<Outcome> outcomes, List<Traced> trace) {
        long faults() {
            return trace.stream().filter(entry -> entry.fault() != Fault.NONE).count();
        }

        int traceHash() {
            return trace.stream()
                    .mapToInt(entry -> entry.call().location().hashCode() + entry.process())
                    .reduce(0, (hash, next) -> hash * 31 + next);
        }
    }

    Schedule(long seed, Defect defect) {
        this.seed = seed;
        variant = variantOf(seed);
        random = new SplittableRandom(seed).split();
        machine = PREPARED.computeIfAbsent(variant, Schedule::prepare).copy(seed, defect);
        scheduler = new Scheduler(random);
        workload = new Workload(variant, random);
        switchChance = SWITCH_CHANCES[random.nextInt(SWITCH_CHANCES.length)];
        hasFaults = random.nextInt(3) == 0;
        sharesCaches = random.nextInt(4) > 0;
    }

    static Variant variantOf(long seed) {
        return VARIANTS.get(Math.floorMod(seed, VARIANTS.size()));
    }

    private static Machine prepare(Variant variant) {
        Machine.forgetCaches();
        return Workload.prepare(variant);
    }

    /** Fails with an {@link AssertionError} that tells the whole history. */
    Summary run() {
        Machine.forgetCaches();
        try {
            scheduler.run(clients());
            writeBackTornCommits();
            machine.losePower();
            List<List<Step>> afterwards = hasFaults
                    ? List.of(List.of(workload.insert()), List.of(Workload.READ))
                    : List.of(List.of(Workload.READ));
            runClient(afterwards, Fate.KIND, false);
            if (!SerialModel.explains(Workload.INITIAL_ROWS, history)) {
                throw new AssertionError("No serial order gives these answers");
            }
        } catch (AssertionError e) {
            throw new AssertionError(describe(e), e);
        }
        return new Summary(history.stream().map(Event::outcome).toList(), trace);
    }

    /** Others can read a commit whose writer failed before syncing it. Nothing promises that such a one lasts. */
    private void writeBackTornCommits() {
        trace.stream()
                .filter(entry -> entry.fault().isPartial() && entry.call().kind() == Call.Kind.PUT_IF_ABSENT)
                .forEach(entry ->
                        machine.disk().sync(Locations.parent(entry.call().location())));
    }

    private List<Runnable> clients() {
        List<Supplier<List<Step>>> roles = new ArrayList<>(List.of(workload::write, workload::write));
        roles.add(random.nextInt(3) == 0 ? workload::write : workload::read);
        roles.add(workload::upkeep);
        int busiest = random.nextInt(2 * roles.size());
        List<Runnable> clients = new ArrayList<>();
        for (int number = 0; number < roles.size(); number++) {
            List<List<Step>> transactions = Stream.generate(roles.get(number))
                    .limit(number == busiest ? 2 : 1)
                    .toList();
            Fate fate = new Chance(number);
            clients.add(() -> runClient(transactions, fate, true));
        }
        return clients;
    }

    private void runClient(List<List<Step>> transactions, Fate fate, boolean hasRivals) {
        try (SimulatedProcess process = new SimulatedProcess(machine, fate)) {
            for (List<Step> steps : transactions) {
                if (!process.host().hasCrashed()) {
                    runTransaction(process, steps, hasRivals);
                }
            }
        }
    }

    private void runTransaction(SimulatedProcess process, List<Step> steps, boolean hasRivals) {
        int start = time++;
        List<List<List<Object>>> answers = new ArrayList<>();
        LakehouseException failure = null;
        try {
            steps.forEach(step -> answers.add(process.run(step.sql())));
        } catch (LakehouseException e) {
            failure = e;
            process.rollback();
        }
        boolean struck = process.host().recover();
        Outcome outcome = outcome(failure, process.host().hasCrashed());
        history.add(new Event(steps, answers, outcome, start, time++));
        if (failure != null) {
            String sql = steps.get(answers.size()).sql();
            boolean excused = struck ? failure.code() != ErrorCode.INTERNAL : hasRivals && isLostRace(sql, failure);
            if (!excused) {
                throw new AssertionError(sql + " failed with " + failure.code() + ": " + failure.getMessage(), failure);
            }
        }
    }

    private static Outcome outcome(LakehouseException failure, boolean crashed) {
        if (crashed) {
            return Outcome.UNKNOWN;
        }
        if (failure == null) {
            return Outcome.COMMITTED;
        }
        return failure.code() == ErrorCode.COMMIT_UNKNOWN ? Outcome.UNKNOWN : Outcome.FAILED;
    }

    /** Statements that commit by themselves are run again, and with so few rivals they must get through. */
    private static boolean isLostRace(String sql, LakehouseException failure) {
        return (sql.equals("COMMIT") && failure.code() == ErrorCode.COMMIT_CONFLICT)
                || (sql.startsWith("RESTORE") && failure.code() == ErrorCode.VERSION_NOT_FOUND);
    }

    private String describe(AssertionError failure) {
        Stream<Traced> calls = Stream.iterate(0, index -> index < trace.size(), index -> index + 1)
                .filter(index -> trace.get(index).fault() != Fault.NONE || index >= trace.size() - TRACED_CALLS)
                .map(trace::get);
        return "Seed " + seed + ", " + variant + ": " + failure.getMessage() + "\n"
                + history.stream().map(event -> "  " + event + "\n").collect(joining())
                + calls.map(entry -> "  process " + entry.process() + " " + entry.call() + " " + entry.fault() + "\n")
                        .collect(joining());
    }

    /** Takes the turn away from a process, and strikes its calls, at random. */
    private final class Chance implements Fate {
        private final int process;

        Chance(int process) {
            this.process = process;
        }

        @Override
        public Fault before(Call call) {
            int weight = call.kind() == Call.Kind.PUT_IF_ABSENT ? WEIGHT_OF_A_COMMIT : 1;
            if (random.nextDouble() < switchChance * weight && !(call.reads() && Scheduler.isFillingACache())) {
                idle();
            }
            Fault fault = Fault.NONE;
            if (hasFaults && random.nextDouble() < FAULT_CHANCE * weight * weight) {
                List<Fault> possible = Arrays.stream(Fault.values())
                        .filter(candidate -> candidate.appliesTo(call))
                        .toList();
                fault = possible.get(random.nextInt(possible.size()));
            }
            trace.add(new Traced(process, call, fault));
            return fault;
        }

        @Override
        public void idle() {
            if (!sharesCaches) {
                Machine.forgetCaches();
            }
            scheduler.yieldTurn();
        }
    }
}
