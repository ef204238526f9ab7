package io.lakehouse.execution.evaluation;

import static io.lakehouse.execution.expression.Expressions.call;
import static io.lakehouse.storage.type.DataType.BOOLEAN;
import static io.lakehouse.storage.type.DataType.INTEGER;
import static io.lakehouse.storage.type.DataType.TIMESTAMP_TZ;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvaluatorsTest {
    private static final Expression X = new Expression.Column(0, INTEGER);
    private static final Expression ZERO = number(0);
    private static final Expression QUOTIENT = call("/", number(12), X);
    private static final Batch NUMBERS = Batch.of(Vector.of(INTEGER, Arrays.asList(0, 3, null, 12, 0, 6)));

    @Test
    void aBranchRaisesNoErrorForRowsThatDoNotReachIt() {
        assertThat(evaluate(call("if", call("=", X, ZERO), number(-1), QUOTIENT)))
                .containsExactly(-1, 4, null, 1, -1, 2);
        assertThat(evaluate(call("coalesce", X, number(7), call("/", ZERO, ZERO))))
                .containsExactly(0, 3, 7, 12, 0, 6);
        assertThat(evaluate(Expressions.or(List.of(call("=", X, ZERO), call(">", QUOTIENT, number(1))))))
                .containsExactly(true, true, null, false, true, true);
        assertThatThrownBy(() -> evaluate(QUOTIENT)).hasMessage("Division by zero");
    }

    @Test
    void nothingFailsOnABatchWithNoRows() {
        Batch empty = Batch.of(ConstantVector.of(INTEGER, 0, 0));
        Projector projector = Evaluators.projector(List.of(QUOTIENT, call("/", ZERO, ZERO)), EvaluationContext.NONE);
        assertThat(projector.project(empty).columns()).allMatch(column -> column.size() == 0);
    }

    @Test
    void aFilterTermSeesOnlyTheRowsThatPassedBefore() {
        Expression large = call(">", QUOTIENT, number(1));
        Selector guarded =
                Evaluators.selector(Expressions.and(List.of(call("<>", X, ZERO), large)), EvaluationContext.NONE);
        assertThat(guarded.filter(NUMBERS).column(0).toList()).containsExactly(3, 6);

        int[] rows = {1, 2, 3, 5};
        int count = Evaluators.selector(large, EvaluationContext.NONE).select(NUMBERS, rows, rows.length, rows);
        assertThat(Arrays.copyOf(rows, count)).containsExactly(1, 5);
    }

    @Test
    void equalSubexpressionsAreComputedOnceAndDictionaryEntriesOnce() {
        List<Integer> batchSizes = new ArrayList<>();
        Kernel counting = invocation -> {
            batchSizes.add(invocation.size());
            return invocation.flat(0);
        };
        BoundFunction function = FunctionDefinition.scalar("counted", FunctionCategory.SYSTEM)
                .form(List.of(INTEGER), INTEGER, counting)
                .build()
                .resolve(Arguments.of(INTEGER));
        Expression counted = new Expression.Call(function, List.of(X));
        Projector projector = Evaluators.projector(
                List.of(call("+", counted, counted), call("if", call(">", X, number(1)), counted, ZERO)),
                EvaluationContext.NONE);
        Vector entries = Vector.of(INTEGER, List.of(1, 2));

        projector.project(NUMBERS);
        projector.project(Batch.of(DictionaryVector.of(3, new int[] {0, 1, 0}, entries, null)));
        Batch last = projector.project(Batch.of(DictionaryVector.of(3, new int[] {1, 1, 0}, entries, null)));

        assertThat(batchSizes).containsExactly(NUMBERS.size(), entries.size());
        assertThat(last.column(0).toList()).containsExactly(4, 4, 2);
        assertThat(last.column(1).toList()).containsExactly(2, 2, 0);
    }

    @Test
    void volatileCallsAreNeitherSharedNorFolded() {
        Expression random = call("random");
        assertThat(ConstantFolder.fold(random, EvaluationContext.NONE)).isEqualTo(random);
        assertThat(evaluate(call("=", random, random))).containsOnly(false);
        assertThat(evaluate(random)).doesNotHaveDuplicates();
    }

    @Test
    void foldingKeepsWhatFailsOrDiffersBetweenRuns() {
        Expression failing = call("/", ZERO, ZERO);
        Expression zoned = Expressions.cast(new Expression.Literal(VARCHAR, "1970-01-01 01:00"), TIMESTAMP_TZ);
        Expression parameter = call("+", new Expression.Parameter(0, INTEGER), number(1));
        EvaluationContext run = new EvaluationContext(ZoneOffset.ofHours(1), Instant.EPOCH, List.of(41));

        assertThat(ConstantFolder.fold(call("+", X, call("*", number(2), number(3)))))
                .hasToString("#0 + 6");
        assertThat(List.of(failing, zoned, parameter))
                .allMatch(kept -> ConstantFolder.fold(kept).equals(kept));
        assertThat(ConstantFolder.fold(zoned, run)).isEqualTo(new Expression.Literal(TIMESTAMP_TZ, 0L));
        assertThat(ConstantFolder.fold(parameter, run)).isEqualTo(number(42));
    }

    @Test
    void anInListMayBeLongAndMayHoldNullsAndColumns() {
        List<Expression> evens =
                IntStream.range(1, 10_001).mapToObj(i -> number(2 * i)).toList();
        assertThat(evaluate(Expressions.in(X, evens))).containsExactly(false, false, null, true, false, true);
        assertThat(evaluate(Expressions.in(X, List.of(number(3), number(null)))))
                .containsExactly(null, true, null, null, null, null);
        assertThat(evaluate(Expressions.in(number(6), List.of(number(1), X))))
                .containsExactly(false, false, null, false, false, true);
    }

    @Test
    void randomConditionsFollowThreeValuedLogic() {
        List<DataType> types = Collections.nCopies(4, BOOLEAN);
        List<List<Object>> rows = Outcomes.rows(types, 150, 1);
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            Expression condition = randomCondition(random, 4);
            assertThat(Outcomes.of(condition, types, rows))
                    .as("%s", condition)
                    .isEqualTo(rows.stream().map(row -> model(condition, row)).toList());
        }
    }

    private static Expression randomCondition(Random random, int depth) {
        Supplier<Expression> child = () -> randomCondition(random, depth - 1);
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 0 -> new Expression.Column(random.nextInt(4), BOOLEAN);
            case 1 -> new Expression.And(List.of(child.get(), child.get(), child.get()));
            case 2 -> new Expression.Or(List.of(child.get(), child.get(), child.get()));
            case 3 -> new Expression.Not(child.get());
            case 4 -> new Expression.IsNull(child.get());
            case 5 -> new Expression.Coalesce(List.of(child.get(), child.get()));
            default ->
                new Expression.Case(
                        List.of(
                                new Expression.When(child.get(), child.get()),
                                new Expression.When(child.get(), child.get())),
                        child.get());
        };
    }

    private static Object model(Expression node, List<Object> row) {
        if (node instanceof Expression.Column column) {
            return row.get(column.index());
        }
        List<Object> values =
                node.children().stream().map(child -> model(child, row)).toList();
        if (node instanceof Expression.And || node instanceof Expression.Or) {
            boolean decisive = node instanceof Expression.Or;
            Object undecided = values.contains(null) ? null : !decisive;
            return values.contains(decisive) ? (Object) decisive : undecided;
        }
        if (node instanceof Expression.Case) {
            int second = Objects.equals(values.get(2), true) ? 3 : 4;
            return values.get(Objects.equals(values.get(0), true) ? 1 : second);
        }
        if (node instanceof Expression.Coalesce) {
            return values.get(values.get(0) == null ? 1 : 0);
        }
        if (node instanceof Expression.IsNull) {
            return values.get(0) == null;
        }
        return values.get(0) == null ? null : !(Boolean) values.get(0);
    }

    private static Expression number(Integer value) {
        return new Expression.Literal(INTEGER, value);
    }

    private static List<Object> evaluate(Expression expression) {
        return Evaluators.evaluator(expression, EvaluationContext.NONE)
                .evaluate(NUMBERS)
                .toList();
    }
}
