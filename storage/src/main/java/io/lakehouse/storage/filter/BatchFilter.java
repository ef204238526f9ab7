package io.lakehouse.storage.filter;

import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Applies a whole filter to batches. For one thread. */
public final class BatchFilter {
    private final Node root;

    /** The columns are those of the batches, and must hold the filter's fields. */
    public BatchFilter(Filter filter, List<Field> columns) {
        root = compile(filter, new Schema(columns));
    }

    /** As {@link FilterKernel#select}. */
    public int select(Batch batch, int[] rows, int count, int[] selected) {
        return root.select(batch, rows, count, selected);
    }

    private static Node compile(Filter filter, Schema columns) {
        if (filter instanceof Filter.Predicate predicate) {
            return new Leaf(positions(columns, predicate.field()), FilterKernel.compile(predicate));
        }
        if (filter instanceof Filter.Or or) {
            return new Disjunction(or.operands().stream()
                    .map(operand -> compile(operand, columns))
                    .toList());
        }
        if (filter.equals(Filter.FALSE)) {
            return new Disjunction(List.of());
        }
        List<Node> operands = new ArrayList<>();
        filter.conjuncts().forEach(conjunct -> addConjunct(operands, compile(conjunct, columns)));
        return operands.size() == 1 ? operands.get(0) : new Conjunction(operands);
    }

    /** Folds the two ends of a range into one pass. */
    private static void addConjunct(List<Node> operands, Node added) {
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i) instanceof Leaf left && added instanceof Leaf right && left.path.equals(right.path)) {
                Optional<FilterKernel> both = left.kernel.intersect(right.kernel);
                if (both.isPresent()) {
                    operands.set(i, new Leaf(left.path, both.get()));
                    return;
                }
            }
        }
        operands.add(added);
    }

    private static List<Integer> positions(Schema columns, Field field) {
        List<Integer> positions = new ArrayList<>();
        List<Field> siblings = columns.fields();
        for (Field step : columns.pathTo(field.id())) {
            positions.add(siblings.indexOf(step));
            siblings = step.type().children();
        }
        if (positions.isEmpty()) {
            throw new IllegalArgumentException("No column holds the field " + field);
        }
        return positions;
    }

    private interface Node {
        int select(Batch batch, int[] rows, int count, int[] selected);
    }

    private record Leaf(List<Integer> path, FilterKernel kernel) implements Node {
        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            return kernel.select(batch.member(path), rows, count, selected);
        }
    }

    private record Conjunction(List<Node> operands) implements Node {
        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            System.arraycopy(rows, 0, selected, 0, count);
            int passed = count;
            for (int i = 0; i < operands.size() && passed > 0; i++) {
                passed = operands.get(i).select(batch, selected, passed, selected);
            }
            return passed;
        }
    }

    private static final class Disjunction implements Node {
        private final List<Node> operands;
        private int[] matched = new int[0];
        private byte[] passes = new byte[0];

        Disjunction(List<Node> operands) {
            this.operands = operands;
        }

        @Override
        public int select(Batch batch, int[] rows, int count, int[] selected) {
            if (passes.length < batch.size()) {
                matched = new int[batch.size()];
                passes = new byte[batch.size()];
            }
            for (Node operand : operands) {
                int matchedCount = operand.select(batch, rows, count, matched);
                for (int i = 0; i < matchedCount; i++) {
                    passes[matched[i]] = 1;
                }
            }
            int passed = 0;
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                selected[passed] = row;
                passed += passes[row];
                passes[row] = 0;
            }
            return passed;
        }
    }
}
