package io.lakehouse.execution.evaluation;

import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.LambdaKernel;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A call of a function that takes lambdas. Their bodies run on batches, with a row for each element. */
final class LambdaCallNode extends Node {
    private final LambdaKernel kernel;
    private final Invocation invocation;
    private final List<Node> values;
    private final List<Closure> closures;

    /** A compiled lambda: its body, and what that reads from the caller's rows. */
    record Closure(DataType type, Node body, List<Node> captures) {
        LambdaKernel.Body over(Frame frame) {
            Batch captured = new Batch(captures.stream().map(frame::value).toList(), frame.size());
            return (parameters, rows) -> apply(new Batch(parameters, rows.length), captured, rows);
        }

        /** Works a slice at a time, since each captured value is repeated for every element of its row. */
        private Vector apply(Batch parameters, Batch captured, int[] rows) {
            VectorBuilder result = VectorBuilder.create(type, rows.length);
            for (int from = 0; from < rows.length; from += Batch.TARGET_SIZE) {
                int count = Math.min(Batch.TARGET_SIZE, rows.length - from);
                List<Vector> columns =
                        new ArrayList<>(parameters.slice(from, count).columns());
                int[] owners = Arrays.copyOfRange(rows, from, from + count);
                captured.columns().forEach(column -> columns.add(repeat(column, owners)));
                result.appendAll(Frame.of(new Batch(columns, count)).value(body));
                SizeLimits.checkBatch(result.retainedBytes());
            }
            return result.build();
        }

        private static Vector repeat(Vector column, int[] owners) {
            if (column instanceof ListVector lists) {
                SizeLimits.checkBatch(
                        Arrays.stream(owners).mapToLong(lists::length).sum() * Long.BYTES);
            }
            return column.gather(owners, owners.length);
        }
    }

    LambdaCallNode(LambdaKernel kernel, Invocation invocation, List<Node> values, List<Closure> closures) {
        super(true);
        this.kernel = kernel;
        this.invocation = invocation;
        this.values = values;
        this.closures = closures;
    }

    @Override
    Vector compute(Frame frame) {
        List<LambdaKernel.Body> bodies =
                closures.stream().map(closure -> closure.over(frame)).toList();
        return invocation.invoke(
                call -> kernel.apply(call, bodies),
                values.stream().map(frame::value).toList(),
                frame.size());
    }
}
