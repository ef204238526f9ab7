package io.lakehouse.storage.filter;

import static io.lakehouse.storage.filter.ColumnStatistics.UNKNOWN_COUNT;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.filter.Filter.Operator;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.RandomValues;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatisticsEvaluatorTest {
    private static final Field NUMBER = Field.of(1, "n", DataType.INTEGER);
    private static final Field REAL = Field.of(2, "r", DataType.DOUBLE);
    private static final Field TEXT = Field.of(3, "t", DataType.VARCHAR);

    @Test
    void residualPassesTheSameRowsHoweverLittleIsKnown() {
        Schema schema = Schema.of(NUMBER, REAL, TEXT, Field.of(4, "b", DataType.BOOLEAN));
        Random random = new Random(1);
        RandomValues values = new RandomValues(2);
        RandomFilters filters = new RandomFilters(3);
        for (int round = 0; round < 20_000; round++) {
            List<List<Object>> rows = Stream.generate(
                            () -> schema.fields().stream().map(values::value).toList())
                    .limit(random.nextInt(1, 4))
                    .toList();
            List<ColumnStatistics> columns = IntStream.range(0, schema.size())
                    .mapToObj(column -> forget(statistics(rows, column), random))
                    .toList();
            StatisticsSource source = field -> columns.get(field.id() - 1);
            Filter filter = filters.next(schema, rows, 1);
            Filter residual = StatisticsEvaluator.residual(filter, source);

            assertThat(StatisticsEvaluator.mightMatch(filter, source)).isEqualTo(!residual.equals(Filter.FALSE));
            for (List<Object> row : rows) {
                assertThat(RandomFilters.passes(residual, schema, row))
                        .as("%s on %s", filter, row)
                        .isEqualTo(RandomFilters.passes(filter, schema, row));
            }
        }
    }

    private static ColumnStatistics statistics(List<List<Object>> rows, int column) {
        return rows.stream()
                .map(row -> ColumnStatistics.ofConstant(row.get(column), 1))
                .reduce(ColumnStatistics::union)
                .orElseThrow();
    }

    private static ColumnStatistics forget(ColumnStatistics known, Random random) {
        return new ColumnStatistics(
                random.nextInt(5) == 0 ? null : known.lower(),
                random.nextInt(5) == 0 ? null : known.upper(),
                false,
                random.nextInt(5) == 0 ? UNKNOWN_COUNT : known.valueCount(),
                random.nextInt(5) == 0 ? UNKNOWN_COUNT : known.nullCount(),
                random.nextInt(5) == 0 ? UNKNOWN_COUNT : known.nanCount());
    }

    @Test
    void decidesWhatBoundsDecide() {
        StatisticsSource tenToTwenty = field -> new ColumnStatistics(10, 20, true, 5, 0, UNKNOWN_COUNT);
        Filter undecided = new Filter.Comparison(NUMBER, Operator.GREATER, 10);
        Filter always = new Filter.Comparison(NUMBER, Operator.LESS_OR_EQUAL, 20);
        Filter never = Filter.in(NUMBER, List.of(9, 21));

        assertThat(StatisticsEvaluator.residual(Filter.and(always, Filter.or(never, undecided)), tenToTwenty))
                .isEqualTo(undecided);
    }

    @Test
    void nullsKeepAFileFromMatchingWhole() {
        StatisticsSource withNull = field -> new ColumnStatistics(7, 7, true, 5, 1, 0);

        assertThat(StatisticsEvaluator.allMatch(Filter.equal(NUMBER, 7), withNull))
                .isFalse();
        assertThat(StatisticsEvaluator.mightMatch(Filter.equal(NUMBER, 7).negate(), withNull))
                .isFalse();
    }

    @Test
    void uncountedNanMayExceedTheUpperBound() {
        Filter large = new Filter.Comparison(REAL, Operator.GREATER, 9.0);

        assertThat(StatisticsEvaluator.mightMatch(
                        large, field -> new ColumnStatistics(1.0, 2.0, true, 5, 0, UNKNOWN_COUNT)))
                .isTrue();
        assertThat(StatisticsEvaluator.mightMatch(large, field -> new ColumnStatistics(1.0, 2.0, true, 5, 0, 0)))
                .isFalse();
    }

    @Test
    void prefixesPruneByTruncatedBounds() {
        StatisticsSource truncated = field -> new ColumnStatistics("icb", "icf", false, 5, 0, 0);

        assertThat(StatisticsEvaluator.mightMatch(new Filter.StartsWith(TEXT, "iceberg"), truncated))
                .isTrue();
        assertThat(StatisticsEvaluator.mightMatch(new Filter.StartsWith(TEXT, "ica"), truncated))
                .isFalse();
        assertThat(StatisticsEvaluator.allMatch(new Filter.StartsWith(TEXT, "ic"), truncated))
                .isTrue();
    }
}
