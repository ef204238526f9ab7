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
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RisingValueTest {
    private static final long HALF_HOUR = TimeUnit.MINUTES.toMicros(30);

    @Test
    void aYearBoundsADateTightly() {
        Field field = field(DataType.DATE);
        Expression year = Expressions.call("year", new Expression.Column(0, DataType.DATE));
        Expression predicate = Expressions.call("=", year, new Expression.Literal(DataType.INTEGER, 2026));

        assertThat(FilterTranslator.translate(predicate, List.of(field), EvaluationContext.NONE)
                        .filter())
                .isEqualTo(Filter.and(
                        new Filter.Comparison(field, Filter.Operator.GREATER_OR_EQUAL, (int)
                                LocalDate.of(2026, 1, 1).toEpochDay()),
                        new Filter.Comparison(field, Filter.Operator.LESS, (int)
                                LocalDate.of(2027, 1, 1).toEpochDay())));
    }

    /** St. John's set its clocks back across midnight, and Apia skipped a day. */
    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "America/St_Johns", "Pacific/Apia"})
    void noRowIsLostAtAChangeOfOffset(String name) {
        ZoneId zone = ZoneId.of(name);
        EvaluationContext context = new EvaluationContext(zone, Instant.EPOCH, List.of());
        ZoneOffsetTransition change = zone.getRules()
                .nextTransition(Instant.parse(name.endsWith("Apia") ? "2011-12-01T00:00:00Z" : "2005-06-01T00:00:00Z"));
        for (int i = 0; i < 2; i++) {
            long instant = TimeUnit.SECONDS.toMicros(change.toEpochSecond());
            long wallClock =
                    instant + TimeUnit.SECONDS.toMicros(change.getOffsetBefore().getTotalSeconds());
            Expression zoned = new Expression.Column(0, DataType.TIMESTAMP_TZ);
            check(Expressions.cast(zoned, DataType.DATE), zoned.type(), instant, context);
            check(Expressions.cast(zoned, DataType.TIMESTAMP), zoned.type(), instant, context);
            check(
                    Expressions.call("date_trunc", new Expression.Literal(DataType.VARCHAR, "hour"), zoned),
                    zoned.type(),
                    instant,
                    context);
            check(
                    Expressions.cast(new Expression.Column(0, DataType.TIMESTAMP), zoned.type()),
                    DataType.TIMESTAMP,
                    wallClock,
                    context);
            change = zone.getRules().nextTransition(change.getInstant());
        }
    }

    private static void check(Expression rising, DataType type, long middle, EvaluationContext context) {
        List<Long> points = LongStream.rangeClosed(-4, 4)
                .mapToObj(i -> middle + i * HALF_HOUR - 1)
                .toList();
        Batch batch = Batch.of(Vector.of(type, points));
        for (Object value :
                Evaluators.evaluator(rising, context).evaluate(batch).toList()) {
            for (String operator : List.of("=", "<", "<=", ">", ">=")) {
                Expression predicate = Expressions.call(operator, rising, new Expression.Literal(rising.type(), value));
                Filter filter = FilterTranslator.translate(predicate, List.of(field(type)), context)
                        .filter();
                Vector expected = Evaluators.evaluator(predicate, context).evaluate(batch);
                assertThat(filter).isNotEqualTo(Filter.TRUE);
                for (int row = 0; row < points.size(); row++) {
                    Long point = points.get(row);
                    if (Objects.equals(expected.value(row), true)) {
                        assertThat(filter.rewrite(
                                        test -> StatisticsEvaluator.matches(test, point) ? Filter.TRUE : Filter.FALSE))
                                .as("%s at %s", predicate, point)
                                .isEqualTo(Filter.TRUE);
                    }
                }
            }
        }
    }

    private static Field field(DataType type) {
        return Schema.of(Field.of("at", type)).withFreshIds().fields().get(0);
    }
}
