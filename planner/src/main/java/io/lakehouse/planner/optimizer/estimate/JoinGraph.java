package io.lakehouse.planner.optimizer.estimate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The inputs of a run of inner joins and the predicates among them, reduced to the numbers that estimate the size of
 * any partial join. A set of inputs is a bit mask, so there are at most {@value #MAX_INPUTS}.
 *
 * <p>Values that equalities link form a {@link Key}. Joining an input to others that hold the same key divides the
 * product of their sizes by the number of values that the key can take. Several keys between the same two inputs count
 * as one composite foreign key: together they take no more values than the smaller table has rows.
 */
public final class JoinGraph {
    public static final int MAX_INPUTS = Long.SIZE;

    /**
     * @param rows the rows that it yields
     * @param tableRows its rows before any filter
     */
    record Input(double rows, double tableRows) {}

    /**
     * @param holders the inputs that hold one of the equal values
     * @param domains by input, the number of values that its side of the equality is drawn from
     */
    record Key(long holders, List<Double> domains) {}

    /** Any other predicate: the inputs that it reads and the share of rows that it keeps. */
    record Restriction(long inputs, double selectivity) {}

    private final List<Input> inputs;
    private final List<Restriction> restrictions;
    private final List<List<Key>> keysByInput = new ArrayList<>();
    private final long[] neighbours;
    private final int[] smallestFirst;

    JoinGraph(List<Input> inputs, List<Key> keys, List<Restriction> restrictions) {
        this.inputs = inputs;
        this.restrictions = restrictions;
        this.neighbours = new long[inputs.size()];
        for (int input = 0; input < inputs.size(); input++) {
            long bit = 1L << input;
            keysByInput.add(
                    keys.stream().filter(key -> (key.holders() & bit) != 0).toList());
            for (Key key : keysByInput.get(input)) {
                neighbours[input] |= key.holders();
            }
            for (Restriction restriction : restrictions) {
                if ((restriction.inputs() & bit) != 0 && Long.bitCount(restriction.inputs()) == 2) {
                    neighbours[input] |= restriction.inputs();
                }
            }
        }
        this.smallestFirst = IntStream.range(0, inputs.size())
                .boxed()
                .sorted(Comparator.comparingDouble(input -> inputs.get(input).tableRows()))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    public int size() {
        return inputs.size();
    }

    public long allInputs() {
        return -1L >>> (MAX_INPUTS - inputs.size());
    }

    /** Whether some predicate links the two sets, so that joining them is no cross product. */
    public boolean linked(long left, long right) {
        for (long rest = left; rest != 0; rest &= rest - 1) {
            if ((neighbours[Long.numberOfTrailingZeros(rest)] & right) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether an equality links the two sets, so that they can be joined by hashing. */
    public boolean shareKey(long left, long right) {
        for (long rest = left; rest != 0; rest &= rest - 1) {
            for (Key key : keysByInput.get(Long.numberOfTrailingZeros(rest))) {
                if ((key.holders() & right) != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The estimated size of the join of a set of inputs, whatever the order in which they are joined. */
    public double rows(long set) {
        double rows = 1;
        long joined = 0;
        for (int input : smallestFirst) {
            if ((set & (1L << input)) != 0) {
                rows *= inputs.get(input).rows() / divisor(input, joined);
                joined |= 1L << input;
            }
        }
        for (Restriction restriction : restrictions) {
            if ((restriction.inputs() & ~set) == 0) {
                rows *= restriction.selectivity();
            }
        }
        return Math.max(rows, 1);
    }

    private double divisor(int input, long joined) {
        double independent = 1;
        double largest = 1;
        long once = 0;
        long repeatedly = 0;
        for (Key key : keysByInput.get(input)) {
            long partners = key.holders() & joined;
            if (partners != 0) {
                double domain = domain(key, input, partners);
                independent *= domain;
                largest = Math.max(largest, domain);
                repeatedly |= once & partners;
                once |= partners;
            }
        }
        if (repeatedly == 0) {
            return independent;
        }
        int referenced = Long.numberOfTrailingZeros(repeatedly);
        double composite = 1;
        for (Key key : keysByInput.get(input)) {
            if ((key.holders() & (1L << referenced)) != 0) {
                composite *= domain(key, input, key.holders() & joined);
            }
        }
        double capped = Math.min(composite, inputs.get(referenced).tableRows());
        return Math.max(largest, independent / composite * capped);
    }

    private static double domain(Key key, int input, long partners) {
        double smallest = Double.MAX_VALUE;
        for (long rest = partners; rest != 0; rest &= rest - 1) {
            smallest = Math.min(smallest, key.domains().get(Long.numberOfTrailingZeros(rest)));
        }
        return Math.max(1, Math.max(smallest, key.domains().get(input)));
    }
}
