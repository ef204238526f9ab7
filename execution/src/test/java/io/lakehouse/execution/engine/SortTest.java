package io.lakehouse.execution.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SortTest extends ExecutorTestBase {
    @ParameterizedTest
    @EnumSource
    void sortsEveryTypeStably(Fixture.Mode mode) {
        Random random = new Random(1);
        for (DataType type : SampleRows.KEY_TYPES) {
            List<DataType> types = List.of(type, DataType.INTEGER);
            List<List<Object>> rows = new SampleRows(2, 40).numberedRows(types, 5000);
            PlanNode table = fixture.table(SampleRows.numbered(types), rows);
            List<SortKey> keys = List.of(
                    new SortKey(0, random.nextBoolean(), random.nextBoolean()),
                    new SortKey(1, random.nextBoolean(), random.nextBoolean()));
            List<List<Object>> sorted =
                    rows.stream().sorted(SampleRows.order(keys)).toList();

            assertSameOrder(fixture.run(new PlanNode.Sort(table, keys), mode), sorted, type);
            for (int count : List.of(0, 7, 1500)) {
                PlanNode top = new PlanNode.TopN(table, keys, Fixture.number(3), Fixture.number(count));
                assertSameOrder(fixture.run(top, mode), sorted.subList(3, 3 + count), type + " top " + count);
            }
        }
    }

    @Test
    void mergesMoreRunsThanFitInMemory() {
        PlanNode sort = new PlanNode.Sort(Fixture.series(1, 150_000), List.of(SortKey.descending(0)));
        List<List<Object>> rows = fixture.run(sort, Fixture.Mode.LITTLE_MEMORY);
        assertThat(rows.stream().mapToLong(row -> (Long) row.get(0)).toArray())
                .isEqualTo(LongStream.range(0, 150_000).map(i -> 150_000 - i).toArray());
    }
}
