package io.lakehouse.sqllogic.simulation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Judges a history by a table in memory, a map from id to value. The history is right if some order of its
 * transactions, run one at a time on the map, gives every answer that was seen, and never puts a transaction before one
 * that had ended when it began.
 */
final class SerialModel {
    private final List<Event> history;
    private final Set<Position> deadEnds = new HashSet<>();

    /** A statement, with what it does to the model and the answer that it then gives. */
    record Step(String sql, Function<Map<Integer, Integer>, List<List<Object>>> meaning) {}

    enum Outcome {
        COMMITTED,
        FAILED,
        UNKNOWN
    }

    /** A transaction as its client saw it, with the answers of those steps that gave one. */
    record Event(List<Step> steps, List<List<List<Object>>> answers, Outcome outcome, int start, int end) {
        @Override
        public String toString() {
            return start + ".." + end + " " + outcome + " "
                    + steps.stream().map(Step::sql).toList() + " gave " + answers;
        }
    }

    private record Position(int remaining, Map<Integer, Integer> table) {}

    private SerialModel(List<Event> history) {
        this.history = new ArrayList<>(history);
        this.history.removeIf(event -> event.outcome() == Outcome.FAILED);
    }

    static boolean explains(Map<Integer, Integer> initial, List<Event> history) {
        SerialModel model = new SerialModel(history);
        return model.canFinish((1 << model.history.size()) - 1, initial);
    }

    /** The events that remain to be placed are a set of bits. */
    private boolean canFinish(int remaining, Map<Integer, Integer> table) {
        if (remaining == 0) {
            return true;
        }
        if (!deadEnds.add(new Position(remaining, table))) {
            return false;
        }
        for (int index = 0; index < history.size(); index++) {
            if (mayComeNext(index, remaining)) {
                Event event = history.get(index);
                int others = remaining & ~(1 << index);
                Map<Integer, Integer> after = new TreeMap<>(table);
                if ((agrees(event, after) && canFinish(others, after))
                        || (event.outcome() == Outcome.UNKNOWN && canFinish(others, table))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean mayComeNext(int index, int remaining) {
        for (int other = 0; other < history.size(); other++) {
            if ((remaining & (1 << other)) != 0
                    && history.get(other).end() < history.get(index).start()) {
                return false;
            }
        }
        return (remaining & (1 << index)) != 0;
    }

    private static boolean agrees(Event event, Map<Integer, Integer> table) {
        for (int step = 0; step < event.steps().size(); step++) {
            List<List<Object>> expected = event.steps().get(step).meaning().apply(table);
            if (step < event.answers().size()
                    && !expected.equals(event.answers().get(step))) {
                return false;
            }
        }
        return true;
    }
}
