package io.lakehouse.execution.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Evaluates an expression on rows of boxed values, in every encoding, and insists that all encodings agree. */
public final class Outcomes {
    /** The outcome of a row that raises an error. */
    public static final Object ERROR = new Object() {
        @Override
        public String toString() {
            return "error";
        }
    };

    private static final EvaluationContext CONTEXT =
            new EvaluationContext(ZoneId.of("America/New_York"), Instant.parse("2026-03-08T06:30:00Z"), List.of());

    private Outcomes() {}

    public static List<Expression> columns(List<DataType> types) {
        return IntStream.range(0, types.size())
                .<Expression>mapToObj(i -> new Expression.Column(i, types.get(i)))
                .toList();
    }

    public static List<List<Object>> rows(List<DataType> types, int count, long seed) {
        Samples samples = new Samples(seed);
        return IntStream.range(0, count)
                .mapToObj(row -> types.stream()
                        .map(type -> samples.values(type, 1).get(0))
                        .toList())
                .toList();
    }

    /** Each row's value, or {@link #ERROR}. */
    public static List<Object> of(Expression expression, List<DataType> types, List<List<Object>> rows) {
        List<Object> outcomes =
                rows.stream().map(row -> single(expression, types, row)).toList();
        List<List<Object>> goodRows = IntStream.range(0, rows.size())
                .filter(i -> !ERROR.equals(outcomes.get(i)))
                .mapToObj(rows::get)
                .toList();
        if (!goodRows.isEmpty()) {
            checkEncodings(
                    expression,
                    types,
                    goodRows,
                    outcomes.stream().filter(outcome -> !ERROR.equals(outcome)).toList());
        }
        return outcomes;
    }

    private static Object single(Expression expression, List<DataType> types, List<Object> row) {
        try {
            return evaluate(expression, Batch.ofRows(types, List.of(row))).get(0);
        } catch (LakehouseException e) {
            return ERROR;
        }
    }

    private static void checkEncodings(
            Expression expression, List<DataType> types, List<List<Object>> rows, List<Object> expected) {
        Samples samples = new Samples(rows.size());
        List<Vector> flat = IntStream.range(0, types.size())
                .mapToObj(i -> samples.flat(
                        types.get(i), rows.stream().map(row -> row.get(i)).toList()))
                .toList();
        check(expression, new Batch(flat, rows.size()), expected);
        // With one column a dictionary and the others literals, the work is done on the entries.
        List<Object> first = rows.get(0);
        for (int column = 0; column < types.size(); column++) {
            int varying = column;
            Expression partial = Expressions.replaceColumns(
                    expression,
                    other -> other.index() == varying
                            ? new Expression.Column(0, other.type())
                            : new Expression.Literal(other.type(), first.get(other.index())));
            List<Object> values = Arrays.asList(first.get(column), null, first.get(column), first.get(column));
            Object ofNull = single(partial, List.of(types.get(column)), Collections.singletonList(null));
            if (!ERROR.equals(ofNull)) {
                List<Object> wanted = Arrays.asList(expected.get(0), ofNull, expected.get(0), expected.get(0));
                check(partial, Batch.of(samples.dictionary(types.get(column), values)), wanted);
                check(partial, Batch.of(samples.flat(types.get(column), values)), wanted);
            }
        }
        List<Vector> constants = IntStream.range(0, types.size())
                .<Vector>mapToObj(i -> ConstantVector.of(types.get(i), first.get(i), 2))
                .toList();
        check(expression, new Batch(constants, 2), Collections.nCopies(2, expected.get(0)));
    }

    private static void check(Expression expression, Batch batch, List<Object> expected) {
        assertThat(evaluate(expression, batch))
                .as("%s on %s", expression, batch)
                .isEqualTo(expected);
    }

    private static List<Object> evaluate(Expression expression, Batch batch) {
        Vector result = Evaluators.evaluator(expression, CONTEXT).evaluate(batch);
        assertThat(result.type().plain()).as("the type of %s", expression).isEqualTo(expression.type());
        return result.toList();
    }
}
