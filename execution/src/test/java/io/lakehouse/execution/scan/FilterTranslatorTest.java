package io.lakehouse.execution.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.evaluation.Evaluators;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FilterTranslatorTest {
    private static final List<Field> FIELDS = Schema.of(
                    Field.of("i", DataType.INTEGER),
                    Field.of("l", DataType.BIGINT),
                    Field.of("n", DataType.decimal(4, 1)),
                    Field.of("r", DataType.REAL),
                    Field.of("d", DataType.DATE),
                    Field.of("t", DataType.TIMESTAMP),
                    Field.of("s", DataType.VARCHAR))
            .withFreshIds()
            .fields();
    private static final long DAY = 86_400_000_000L;
    private static final List<List<?>> VALUES = List.of(
            Arrays.asList(null, -3, -2, 0, 2, 3, Integer.MAX_VALUE, Integer.MIN_VALUE),
            Arrays.asList(null, -3L, 2L, 3L, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE),
            Arrays.asList(
                    null,
                    new BigDecimal("2.5"),
                    new BigDecimal("2.6"),
                    new BigDecimal("-999.9"),
                    new BigDecimal("999.9")),
            Arrays.asList(null, 2.5, (double) 0.1f, -0.0, Double.NaN),
            Arrays.asList(null, -1, 0, 1, 2),
            Arrays.asList(null, -1L, 0L, DAY - 1, DAY, 2 * DAY),
            Arrays.asList(null, "", "ab", "abc", "abxc", "b"));
    private static final List<Expression> NUMBERS = List.of(
            literal(DataType.INTEGER, 2),
            literal(DataType.INTEGER, null),
            literal(DataType.BIGINT, 1L << 40),
            literal(DataType.BIGINT, -(1L << 40)),
            literal(DataType.decimal(3, 2), new BigDecimal("2.55")),
            literal(DataType.decimal(2, 1), new BigDecimal("-2.5")),
            literal(DataType.DOUBLE, 0.1),
            literal(DataType.DOUBLE, 2.5),
            literal(DataType.DOUBLE, 0x1p53),
            literal(DataType.DOUBLE, Double.NaN));
    private static final List<Expression> TIMES = List.of(
            literal(DataType.DATE, 0),
            literal(DataType.DATE, 1),
            literal(DataType.TIMESTAMP, DAY),
            literal(DataType.TIMESTAMP, -5L));
    private static final List<String> COMPARISONS = List.of("=", "<>", "<", "<=", ">", ">=");

    private final Random random = new Random(1);

    @Test
    void theTwoPartsSelectWhatThePredicateDoes() {
        List<List<Object>> rows = Stream.generate(
                        () -> VALUES.stream().<Object>map(this::pick).toList())
                .limit(60)
                .toList();
        Batch batch = Batch.ofRows(FIELDS.stream().map(Field::type).toList(), rows);
        for (int round = 0; round < 1500; round++) {
            Expression predicate = predicate(2);
            FilterTranslator.Translation translation =
                    FilterTranslator.translate(predicate, FIELDS, EvaluationContext.NONE);
            Vector expected =
                    Evaluators.evaluator(predicate, EvaluationContext.NONE).evaluate(batch);
            Vector remainder = Evaluators.evaluator(translation.remainder(), EvaluationContext.NONE)
                    .evaluate(batch);
            for (int i = 0; i < rows.size(); i++) {
                List<Object> row = rows.get(i);
                Filter verdict = translation
                        .filter()
                        .rewrite(test -> StatisticsEvaluator.matches(test, row.get(FIELDS.indexOf(test.field())))
                                ? Filter.TRUE
                                : Filter.FALSE);
                assertThat(verdict.equals(Filter.TRUE) && Boolean.TRUE.equals(remainder.value(i)))
                        .as("%s as %s on %s", predicate, translation, row)
                        .isEqualTo(Boolean.TRUE.equals(expected.value(i)));
            }
        }
    }

    @Test
    void movesAComparisonThroughACastAndBindsParameters() {
        Expression predicate = Expressions.call("<", column(0), new Expression.Parameter(0, DataType.DOUBLE));
        EvaluationContext context = new EvaluationContext(ZoneOffset.UTC, Instant.EPOCH, List.of(2.5));
        assertThat(FilterTranslator.translate(predicate, FIELDS, context))
                .isEqualTo(new FilterTranslator.Translation(
                        new Filter.Comparison(FIELDS.get(0), Filter.Operator.LESS_OR_EQUAL, 2),
                        Expression.Literal.TRUE));
    }

    private Expression predicate(int depth) {
        return switch (random.nextInt(depth == 0 ? 5 : 8)) {
            case 0 -> comparison(column(random.nextInt(4)), pick(NUMBERS));
            case 1 ->
                comparison(
                        pick(List.of(column(4), column(5), Expressions.cast(column(5), DataType.DATE))), pick(TIMES));
            case 2 -> Expressions.in(column(random.nextInt(4)), List.of(pick(NUMBERS), pick(NUMBERS)));
            case 3 ->
                Expressions.call(
                        "like",
                        column(6),
                        literal(DataType.VARCHAR, pick(List.of("ab", "ab%", "ab%c", "a_", "%", "%c"))));
            case 4 -> new Expression.IsNull(column(random.nextInt(FIELDS.size())));
            case 5 -> new Expression.Not(predicate(depth - 1));
            case 6 -> new Expression.And(List.of(predicate(depth - 1), predicate(depth - 1)));
            default -> new Expression.Or(List.of(predicate(depth - 1), predicate(depth - 1)));
        };
    }

    private Expression comparison(Expression column, Expression constant) {
        return Expressions.call(
                pick(COMPARISONS), random.nextBoolean() ? List.of(column, constant) : List.of(constant, column));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Expression column(int index) {
        return new Expression.Column(index, FIELDS.get(index).type());
    }

    private static Expression literal(DataType type, Object value) {
        return new Expression.Literal(type, value);
    }
}
