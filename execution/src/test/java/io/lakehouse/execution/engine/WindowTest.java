package io.lakehouse.execution.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.plan.WindowCall;
import io.lakehouse.execution.plan.WindowFrame;
import io.lakehouse.execution.plan.WindowFrame.Bound;
import io.lakehouse.execution.plan.WindowFrame.Direction;
import io.lakehouse.execution.plan.WindowFrame.Exclusion;
import io.lakehouse.execution.plan.WindowFrame.Unit;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WindowTest extends ExecutorTestBase {
    private static final int PARTITION = 0;
    private static final int KEY = 1;
    private static final int VALUE = 2;
    private static final int TEXT = 3;
    private static final List<DataType> TYPES =
            List.of(DataType.BOOLEAN, DataType.INTEGER, DataType.INTEGER, DataType.VARCHAR);

    /** A row's place, found by brute force. The groups are the numbers of the peer groups of the partition's rows. */
    private record Place(List<List<Object>> partition, int[] groups, int row) {}

    @ParameterizedTest
    @EnumSource
    void framesMatchBruteForce(Unit unit) {
        Random random = new Random(unit.name().hashCode());
        for (int round = 0; round < 36; round++) {
            boolean manyPages = round % 9 == 0;
            List<List<Object>> rows = new SampleRows(random.nextLong(), manyPages ? 200 : 20)
                    .numberedRows(TYPES, manyPages ? 900 : random.nextInt(80));
            PlanNode table = fixture.table(SampleRows.numbered(TYPES), rows);
            SortKey order = new SortKey(KEY, random.nextBoolean(), random.nextBoolean());
            int reach = manyPages ? 400 : 6;
            WindowFrame frame = new WindowFrame(
                    unit,
                    bound(random, reach, Bound.UNBOUNDED_PRECEDING),
                    bound(random, reach, Bound.UNBOUNDED_FOLLOWING),
                    pick(random, Exclusion.values()));
            List<Integer> partitionBy = random.nextBoolean() ? List.of(PARTITION) : List.of();
            AggregateCall countDistinct = new AggregateCall(
                    Fixture.call("count", table, TEXT).function(),
                    List.of(TEXT),
                    true,
                    AggregateCall.NO_FILTER,
                    List.of());
            List<WindowCall> calls = new ArrayList<>();
            Stream.of(
                            Fixture.call("sum", table, VALUE),
                            Fixture.call("min", table, TEXT),
                            Fixture.call("any_value", table, VALUE),
                            Fixture.call("median", table, TEXT),
                            countDistinct,
                            Fixture.call("array_agg", table, VALUE),
                            Fixture.call("first_value", table, VALUE),
                            Fixture.call("row_number", table),
                            Fixture.call("dense_rank", table),
                            Fixture.call("lag", table, TEXT))
                    .forEach(call -> calls.add(new WindowCall(call, frame, false)));
            calls.add(new WindowCall(Fixture.call("last_value", table, VALUE), frame, true));
            PlanNode window = new PlanNode.Window(table, partitionBy, List.of(order), calls);

            List<List<Object>> expected = places(rows, partitionBy, order).stream()
                    .map(place -> model(place, frame, order))
                    .toList();
            assertSameRows(
                    fixture.run(window, manyPages ? Fixture.Mode.FORCED_SPILLING : Fixture.Mode.PARALLEL),
                    expected,
                    frame + " " + order);
        }
    }

    private static Bound bound(Random random, int reach, Bound unbounded) {
        return switch (random.nextInt(4)) {
            case 0 -> unbounded;
            case 1 -> Bound.CURRENT_ROW;
            default ->
                new Bound(
                        random.nextBoolean() ? Direction.PRECEDING : Direction.FOLLOWING,
                        Fixture.number(random.nextInt(reach)));
        };
    }

    private static List<Place> places(List<List<Object>> rows, List<Integer> partitionBy, SortKey order) {
        Map<List<Object>, List<List<Object>>> partitions = rows.stream()
                .sorted(SampleRows.order(List.of(order)))
                .collect(Collectors.groupingBy(
                        row -> partitionBy.stream().map(row::get).toList()));
        List<Place> places = new ArrayList<>();
        for (List<List<Object>> partition : partitions.values()) {
            int[] groups = new int[partition.size()];
            for (int i = 0; i < groups.length; i++) {
                groups[i] = i == 0
                        ? 0
                        : groups[i - 1]
                                + (Objects.equals(
                                                partition.get(i).get(KEY),
                                                partition.get(i - 1).get(KEY))
                                        ? 0
                                        : 1);
                places.add(new Place(partition, groups, i));
            }
        }
        return places;
    }

    private static List<Object> model(Place place, WindowFrame frame, SortKey order) {
        List<List<Object>> rows = IntStream.range(0, place.partition().size())
                .filter(other -> side(place, other, frame.unit(), frame.start(), order) >= 0
                        && side(place, other, frame.unit(), frame.end(), order) <= 0)
                .filter(other -> !isExcluded(place, other, frame.exclusion()))
                .mapToObj(place.partition()::get)
                .toList();
        List<Object> all = rows.stream().map(row -> row.get(VALUE)).toList();
        List<Object> values = all.stream().filter(Objects::nonNull).toList();
        List<Object> texts = rows.stream()
                .map(row -> row.get(TEXT))
                .filter(Objects::nonNull)
                .sorted(Values::compare)
                .toList();
        List<Object> result = new ArrayList<>(place.partition().get(place.row()));
        result.add(
                values.isEmpty()
                        ? null
                        : values.stream().mapToLong(value -> (Integer) value).sum());
        result.add(at(texts, 0));
        result.add(at(values, 0));
        result.add(at(texts, (texts.size() - 1) / 2));
        result.add(texts.stream().distinct().count());
        result.add(all.isEmpty() ? null : all);
        result.add(at(all, 0));
        result.add(place.row() + 1L);
        result.add(place.groups()[place.row()] + 1L);
        result.add(
                place.row() == 0 ? null : place.partition().get(place.row() - 1).get(TEXT));
        result.add(at(values, values.size() - 1));
        return result;
    }

    private static Object at(List<Object> values, int index) {
        return values.isEmpty() ? null : values.get(index);
    }

    /** Whether another row lies before a bound, at it, or after it. */
    private static int side(Place place, int other, Unit unit, Bound bound, SortKey order) {
        int sign = bound.direction() == Direction.PRECEDING ? -1 : 1;
        if (bound.isUnbounded()) {
            return -sign;
        }
        long offset = bound.offset() instanceof Expression.Literal literal ? sign * (Long) literal.value() : 0;
        int groups = place.groups()[other] - place.groups()[place.row()];
        if (unit != Unit.RANGE) {
            return Long.compare(unit == Unit.ROWS ? other - place.row() : groups, offset);
        }
        if (place.partition().get(place.row()).get(KEY) instanceof Integer key
                && place.partition().get(other).get(KEY) instanceof Integer otherKey) {
            return Long.compare(order.descending() ? key - otherKey : otherKey - key, offset);
        }
        return groups;
    }

    private static boolean isExcluded(Place place, int other, Exclusion exclusion) {
        boolean peer = place.groups()[other] == place.groups()[place.row()];
        return switch (exclusion) {
            case NO_OTHERS -> false;
            case CURRENT_ROW -> other == place.row();
            case GROUP -> peer;
            case TIES -> peer && other != place.row();
        };
    }

    @Test
    void aPartitionNeedNotFitInMemory() {
        long count = 100_000;
        PlanNode numbers = Fixture.series(1, count);
        WindowFrame rest =
                new WindowFrame(Unit.ROWS, Bound.CURRENT_ROW, Bound.UNBOUNDED_FOLLOWING, Exclusion.NO_OTHERS);
        PlanNode window = new PlanNode.Window(
                numbers,
                List.of(),
                List.of(SortKey.descending(0)),
                List.of(new WindowCall(Fixture.call("sum", numbers, 0), rest, false)));

        List<List<Object>> expected = LongStream.range(0, count)
                .map(i -> count - i)
                .<List<Object>>mapToObj(n -> List.of(n, n * (n + 1) / 2))
                .toList();
        assertThat(fixture.run(window, Fixture.Mode.LITTLE_MEMORY)).isEqualTo(expected);
    }

    @Test
    void partitionsAreNotSplitBetweenSegments() {
        PlanNode numbers = Fixture.series(0, 99_999);
        PlanNode keys = new PlanNode.Project(
                numbers, List.of(Expressions.call("%", Fixture.column(numbers, 0), Fixture.number(1000))));
        PlanNode window = new PlanNode.Window(
                keys,
                List.of(0),
                List.of(),
                List.of(new WindowCall(Fixture.call("count", keys), WindowFrame.DEFAULT, false)));
        assertThat(fixture.run(new PlanNode.Aggregate(window, List.of(1), List.of(Fixture.call("count", window)))))
                .containsExactly(List.of(100L, 100_000L));
    }
}
