package io.lakehouse.execution.relational;

import io.lakehouse.execution.memory.FlatSizes;
import io.lakehouse.execution.pipeline.KeyFilter;
import io.lakehouse.execution.pipeline.Operator;
import io.lakehouse.execution.pipeline.Stage;
import io.lakehouse.execution.pipeline.Transform;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Repeats each row for the elements of its collections; see {@link PlanNode.Unnest}. */
public record Unnest(Operator input, PlanNode.Unnest node) implements Operator {
    @Override
    public @Nullable Stage nextStage() {
        Stage stage = input.nextStage();
        return stage == null ? null : stage.flatMap(() -> new Expansion(node));
    }

    @Override
    public void offerFilter(int column, KeyFilter filter) {
        if (column < node.kept().size()) {
            input.offerFilter(node.kept().get(column), filter);
        }
    }

    @Override
    public void close() {
        input.close();
    }

    private static final class Expansion implements Transform {
        /** A row that would be copied for more bytes than this gets batches of its own, in which it is constant. */
        private static final long MAX_COPIED_BYTES = 256 << 10;

        private final PlanNode.Unnest node;

        /** For each output row, its input row and its position among that row's elements. */
        private final int[] rows = new int[Batch.TARGET_SIZE];

        private final int[] positions = new int[Batch.TARGET_SIZE];
        private Batch kept = Stage.NO_ROWS;
        private List<ListVector> collections = List.of();
        private Batch repeated = Stage.NO_ROWS;
        private long rowBytes;
        private int batchRows;
        private int row;
        private int position;

        Expansion(PlanNode.Unnest node) {
            this.node = node;
        }

        @Override
        public void start(Batch batch) {
            kept = batch.project(node.kept());
            collections = node.collections().stream()
                    .map(column -> (ListVector) batch.column(column).flatten())
                    .toList();
            rowBytes = FlatSizes.widestRow(kept);
            batchRows = FlatSizes.batchRows(rowBytes);
            row = 0;
            position = 0;
        }

        @Override
        public @Nullable Batch next() {
            int count = 0;
            boolean alone = false;
            while (row < kept.size() && count < batchRows && !alone) {
                int length = Math.max(longest(row), node.outer() ? 1 : 0);
                if ((length - 1) * rowBytes > MAX_COPIED_BYTES) {
                    if (count > 0) {
                        break;
                    }
                    alone = true;
                }
                for (; position < length && count < batchRows; count++) {
                    rows[count] = row;
                    positions[count] = position++;
                }
                if (position == length) {
                    row++;
                    position = 0;
                }
            }
            if (count == 0) {
                return null;
            }
            List<Vector> columns = new ArrayList<>();
            for (ListVector collection : collections) {
                Vector elements = elements(collection, count);
                if (collection.type().kind() == TypeKind.MAP) {
                    StructVector entries = (StructVector) elements.flatten();
                    columns.addAll(List.of(entries.field(0), entries.field(1)));
                } else {
                    columns.add(elements);
                }
            }
            if (node.withOrdinality()) {
                columns.add(ordinals(count));
            }
            return Batches.append(alone ? repeatedRow(count) : kept.gather(rows, count), columns);
        }

        private Batch repeatedRow(int count) {
            if (positions[0] == 0) {
                repeated = kept.slice(rows[0], 1).flatten();
            }
            return new Batch(
                    repeated.columns().stream()
                            .<Vector>map(value -> new ConstantVector(value, count))
                            .toList(),
                    count);
        }

        private int longest(int inputRow) {
            int longest = 0;
            for (ListVector collection : collections) {
                longest = Math.max(longest, collection.isNull(inputRow) ? 0 : collection.length(inputRow));
            }
            return longest;
        }

        private Vector elements(ListVector collection, int count) {
            int[] sources = new int[count];
            for (int i = 0; i < count; i++) {
                boolean present = !collection.isNull(rows[i]) && positions[i] < collection.length(rows[i]);
                sources[i] = present ? collection.offsets()[rows[i]] + positions[i] : Batches.NO_ROW;
            }
            return Batches.gatherOrNull(collection.elements(), sources, count);
        }

        private Vector ordinals(int count) {
            LongVector.Builder ordinals = new LongVector.Builder(DataType.BIGINT, count);
            for (int i = 0; i < count; i++) {
                if (node.outer() && longest(rows[i]) == 0) {
                    ordinals.appendNull();
                } else {
                    ordinals.append(positions[i] + 1L);
                }
            }
            return ordinals.build();
        }
    }
}
