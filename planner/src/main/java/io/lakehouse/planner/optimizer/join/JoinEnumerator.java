package io.lakehouse.planner.optimizer.join;

import io.lakehouse.planner.optimizer.estimate.JoinGraph;
import io.lakehouse.storage.work.Checkpoints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a cheap order for the joins of a graph: the cheapest without cross products when the inputs are few, else by
 * repeatedly making the cheapest join that is left. A join costs the rows that it yields and the rows that it holds.
 */
final class JoinEnumerator {
    /** The exhaustive search visits 3^n pairs of sets. */
    private static final int MAX_EXHAUSTIVE_INPUTS = 10;

    /** Putting a row in a hash table, relative to passing one on. */
    private static final double BUILD_COST = 2;

    /** Testing one pair of rows in a join that has no key, relative to passing a row on. */
    private static final double PAIR_COST = 0.25;

    private final JoinGraph graph;
    private final Map<Long, Double> rowsBySet = new HashMap<>();

    private JoinEnumerator(JoinGraph graph) {
        this.graph = graph;
    }

    static JoinTree order(JoinGraph graph) {
        JoinEnumerator enumerator = new JoinEnumerator(graph);
        return enumerator.greedy(
                graph.size() <= MAX_EXHAUSTIVE_INPUTS ? enumerator.bestOfEachComponent() : enumerator.leaves());
    }

    private List<JoinTree> leaves() {
        List<JoinTree> leaves = new ArrayList<>();
        for (int input = 0; input < graph.size(); input++) {
            leaves.add(new JoinTree.Leaf(input, graph.rows(1L << input)));
        }
        return leaves;
    }

    /** Dynamic programming over the connected sets, smaller masks first. */
    private List<JoinTree> bestOfEachComponent() {
        @Nullable JoinTree[] best = new JoinTree[1 << graph.size()];
        for (JoinTree leaf : leaves()) {
            best[(int) leaf.inputs()] = leaf;
        }
        for (int set = 1; set < best.length; set++) {
            for (int part = (set - 1) & set; part > (set ^ part); part = (part - 1) & set) {
                JoinTree left = best[part];
                JoinTree right = best[set ^ part];
                if (left != null && right != null && graph.linked(part, set ^ part)) {
                    JoinTree known = best[set];
                    JoinTree candidate = join(left, right, known == null ? graph.rows(set) : known.rows());
                    if (known == null || candidate.cost() < known.cost()) {
                        best[set] = candidate;
                    }
                }
            }
        }
        List<JoinTree> components = new ArrayList<>();
        int covered = 0;
        for (int set = best.length - 1; set > 0; set--) {
            JoinTree tree = best[set];
            if (tree != null && (set & covered) == 0) {
                components.add(tree);
                covered |= set;
            }
        }
        return components;
    }

    private JoinTree greedy(List<JoinTree> trees) {
        while (trees.size() > 1) {
            Checkpoints.pass();
            JoinTree.Branch next = cheapestJoin(trees, this::linked)
                    .or(() -> cheapestJoin(trees, (left, right) -> true))
                    .orElseThrow();
            trees.removeIf(tree -> (tree.inputs() & next.inputs()) != 0);
            trees.add(next);
        }
        return trees.get(0);
    }

    private boolean linked(JoinTree left, JoinTree right) {
        return graph.linked(left.inputs(), right.inputs());
    }

    private Optional<JoinTree.Branch> cheapestJoin(List<JoinTree> trees, BiPredicate<JoinTree, JoinTree> allowed) {
        JoinTree.Branch cheapest = null;
        for (int i = 0; i < trees.size(); i++) {
            for (int j = i + 1; j < trees.size(); j++) {
                JoinTree left = trees.get(i);
                JoinTree right = trees.get(j);
                if (allowed.test(left, right)) {
                    double rows = rowsBySet.computeIfAbsent(left.inputs() | right.inputs(), graph::rows);
                    JoinTree.Branch candidate = join(left, right, rows);
                    if (cheapest == null || ownCost(candidate) < ownCost(cheapest)) {
                        cheapest = candidate;
                    }
                }
            }
        }
        return Optional.ofNullable(cheapest);
    }

    private JoinTree.Branch join(JoinTree left, JoinTree right, double rows) {
        JoinTree build = left.rows() < right.rows() ? left : right;
        JoinTree probe = left.rows() < right.rows() ? right : left;
        double cost = left.cost() + right.cost() + ownCost(probe, build, rows);
        return new JoinTree.Branch(probe, build, left.inputs() | right.inputs(), rows, cost);
    }

    private double ownCost(JoinTree.Branch join) {
        return ownCost(join.probe(), join.build(), join.rows());
    }

    private double ownCost(JoinTree probe, JoinTree build, double rows) {
        double pairs = graph.shareKey(build.inputs(), probe.inputs()) ? 0 : probe.rows() * build.rows();
        return rows + BUILD_COST * build.rows() + PAIR_COST * pairs;
    }
}
