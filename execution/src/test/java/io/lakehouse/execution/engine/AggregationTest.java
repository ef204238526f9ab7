package io.lakehouse.execution.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AggregationTest extends ExecutorTestBase {
    private static final int VALUE = 2;
    private static final int AMOUNT = 3;
    private static final int FLAG = 4;
    private static final int NUMBER = 5;

    /** A call, and the same thing worked out from a group's rows. */
    private record Modelled(AggregateCall call, Function<List<List<Object>>, Object> model) {}

    @ParameterizedTest
    @EnumSource
    void groupsByEveryType(Fixture.Mode mode) {
        Random random = new Random(mode.name().hashCode());
        List<List<List<Integer>>> setLists = List.of(
                List.of(List.of(0, 1)),
                List.of(List.of(0)),
                List.of(List.of()),
                List.of(List.of(0, 1), List.of(1), List.of(), List.of()));
        for (int round = 0; round < 2 * SampleRows.KEY_TYPES.size(); round++) {
            DataType type = SampleRows.KEY_TYPES.get(round / 2);
            List<DataType> types = List.of(type, DataType.INTEGER, type, DataType.decimal(38, 2), DataType.BOOLEAN);
            List<List<Object>> rows = new SampleRows(random.nextLong(), random.nextBoolean() ? 10 : 300)
                    .numberedRows(types, round % 7 == 6 ? 0 : 1500);
            PlanNode table = fixture.table(SampleRows.numbered(types), rows);
            List<Modelled> calls =
                    calls(table).stream().filter(call -> random.nextInt(3) > 0).toList();
            List<List<Integer>> sets = setLists.get(random.nextInt(setLists.size()));
            List<Integer> keys = Batches.positions(0, sets.get(0).size());
            PlanNode aggregate = new PlanNode.Aggregate(
                    table, keys, sets, calls.stream().map(Modelled::call).toList());

            assertSameRows(fixture.run(aggregate, mode), model(rows, keys, sets, calls), type + " " + sets);
        }
    }

    private static List<Modelled> calls(PlanNode table) {
        BoundFunction count = Fixture.call("count", table, VALUE).function();
        BoundFunction sum = Fixture.call("sum", table, AMOUNT).function();
        BoundFunction array = Fixture.call("array_agg", table, VALUE).function();
        return List.of(
                new Modelled(Fixture.call("count", table), rows -> (long) rows.size()),
                new Modelled(
                        Fixture.call("min", table, VALUE),
                        rows -> present(rows, VALUE).min(Values::compare).orElse(null)),
                new Modelled(
                        Fixture.call("max", table, VALUE),
                        rows -> present(rows, VALUE).max(Values::compare).orElse(null)),
                new Modelled(
                        Fixture.call("max_by", table, VALUE, NUMBER),
                        rows -> rows.isEmpty()
                                ? null
                                : rows.get(rows.size() - 1).get(VALUE)),
                new Modelled(Fixture.call("sum", table, AMOUNT), rows -> total(present(rows, AMOUNT))),
                new Modelled(
                        Fixture.call("approx_count_distinct", table, AMOUNT),
                        rows -> present(rows, AMOUNT).distinct().count()),
                new Modelled(
                        new AggregateCall(count, List.of(VALUE), false, FLAG, List.of()),
                        rows -> present(flagged(rows), VALUE).count()),
                new Modelled(
                        new AggregateCall(count, List.of(VALUE), true, AggregateCall.NO_FILTER, List.of()),
                        rows -> present(rows, VALUE).distinct().count()),
                new Modelled(
                        new AggregateCall(sum, List.of(AMOUNT), true, FLAG, List.of()),
                        rows -> total(present(flagged(rows), AMOUNT).distinct())),
                new Modelled(
                        new AggregateCall(
                                array,
                                List.of(VALUE),
                                false,
                                AggregateCall.NO_FILTER,
                                List.of(SortKey.ascending(NUMBER))),
                        rows -> rows.isEmpty()
                                ? null
                                : rows.stream().map(row -> row.get(VALUE)).toList()));
    }

    private static Stream<Object> present(List<List<Object>> rows, int column) {
        return rows.stream().map(row -> row.get(column)).filter(Objects::nonNull);
    }

    private static List<List<Object>> flagged(List<List<Object>> rows) {
        return rows.stream().filter(row -> Boolean.TRUE.equals(row.get(FLAG))).toList();
    }

    private static Object total(Stream<Object> amounts) {
        return amounts.map(BigDecimal.class::cast).reduce(BigDecimal::add).orElse(null);
    }

    private static List<List<Object>> model(
            List<List<Object>> rows, List<Integer> keys, List<List<Integer>> sets, List<Modelled> calls) {
        List<List<Object>> result = new ArrayList<>();
        for (int i = 0; i < sets.size(); i++) {
            List<Integer> set = sets.get(i);
            Map<List<Object>, List<List<Object>>> groups = new HashMap<>();
            if (set.isEmpty()) {
                groups.put(Collections.nCopies(keys.size(), null), new ArrayList<>());
            }
            for (List<Object> raw : rows) {
                List<Object> row = SampleRows.normalize(raw);
                groups.computeIfAbsent(
                                keys.stream()
                                        .map(key -> set.contains(key) ? row.get(key) : null)
                                        .toList(),
                                key -> new ArrayList<>())
                        .add(row);
            }
            for (Map.Entry<List<Object>, List<List<Object>>> group : groups.entrySet()) {
                List<Object> row = new ArrayList<>(group.getKey());
                calls.forEach(call -> row.add(call.model().apply(group.getValue())));
                if (sets.size() > 1) {
                    row.add(i);
                }
                result.add(row);
            }
        }
        return result;
    }

    @ParameterizedTest
    @EnumSource
    void countsManyGroups(Fixture.Mode mode) {
        PlanNode numbers = Fixture.series(0, 199_999);
        for (String operator : List.of("/", "%")) {
            Expression key = Expressions.call(
                    operator, Fixture.column(numbers, 0), Fixture.number(operator.equals("/") ? 2 : 100_000));
            PlanNode keys = new PlanNode.Project(numbers, List.of(key));
            PlanNode groups = new PlanNode.Aggregate(keys, List.of(0), List.of(Fixture.call("count", keys)));
            PlanNode sizes = new PlanNode.Aggregate(
                    groups, List.of(1), List.of(Fixture.call("count", groups), Fixture.call("sum", groups, 0)));
            assertThat(fixture.run(sizes, mode)).containsExactly(List.of(2L, 100_000L, 99_999L * 50_000));
        }
    }

    @Test
    void sumsFewGroupsWhoseTotalsPassALong() {
        PlanNode numbers = Fixture.series(0, 9_999);
        Expression number = Fixture.column(numbers, 0);
        Expression large = Expressions.cast(
                Expressions.call("*", number, Fixture.number(-900_000_000_000_000L)), DataType.decimal(38, 0));
        PlanNode input =
                new PlanNode.Project(numbers, List.of(Expressions.call("%", number, Fixture.number(2)), number, large));
        List<AggregateCall> calls =
                List.of(Fixture.call("count", input), Fixture.call("avg", input, 1), Fixture.call("sum", input, 2));
        assertThat(fixture.run(new PlanNode.Aggregate(input, List.of(0), calls)))
                .containsExactlyInAnyOrder(
                        List.of(0L, 5000L, 4999.0, new BigDecimal("-22495500000000000000000")),
                        List.of(1L, 5000L, 5000.0, new BigDecimal("-22500000000000000000000")));
    }

    @Test
    void onlyTheFinalSumHasToFit() {
        assertThat(sum(Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE, 7))
                .containsExactly(List.of(5L));
        assertFails(ErrorCode.NUMERIC_OVERFLOW, "sum", () -> sum(Long.MAX_VALUE, 1));
        assertFails(ErrorCode.NUMERIC_OVERFLOW, "sum", () -> sum(Long.MIN_VALUE, -1));
    }

    private List<List<Object>> sum(long... values) {
        PlanNode table = fixture.table(
                List.of(DataType.BIGINT),
                LongStream.of(values).<List<Object>>mapToObj(List::of).toList());
        return fixture.run(new PlanNode.Aggregate(table, List.of(), List.of(Fixture.call("sum", table, 0))));
    }

    @Test
    void estimatesAreClose() {
        PlanNode numbers = Fixture.series(1, 500_000);
        PlanNode input = new PlanNode.Project(
                numbers, List.of(Fixture.column(numbers, 0), new Expression.Literal(DataType.DOUBLE, 0.9)));
        List<Object> row = fixture.run(new PlanNode.Aggregate(
                        input,
                        List.of(),
                        List.of(
                                Fixture.call("approx_distinct", input, 0),
                                Fixture.call("approx_percentile", input, 0, 1))))
                .get(0);
        assertThat((Long) row.get(0)).isBetween(490_000L, 510_000L);
        assertThat((Long) row.get(1)).isBetween(447_000L, 453_000L);
    }

    @Test
    void oneGroupThatDoesNotFitFailsClearly() {
        PlanNode numbers = Fixture.series(1, 1_000_000);
        PlanNode collect = new PlanNode.Aggregate(numbers, List.of(), List.of(Fixture.call("array_agg", numbers, 0)));
        assertFails(ErrorCode.OUT_OF_MEMORY, "memory_limit", () -> fixture.run(collect, Fixture.Mode.LITTLE_MEMORY));
    }
}
