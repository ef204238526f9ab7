package io.lakehouse.storage.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.RandomValues;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BatchFilterTest {
    private static final int ROWS = 100;

    static List<DataType> types() {
        return RandomValues.allTypes();
    }

    @ParameterizedTest
    @MethodSource("types")
    void agreesWithRowByRowEvaluationInEveryEncoding(DataType type) {
        Schema schema = Schema.of(Field.of("c", type)).withFreshIds();
        Random random = new Random(1);
        RandomFilters filters = new RandomFilters(2);
        Vector flat = Vector.of(type, new RandomValues(3).values(type, ROWS));
        Vector encoded = DictionaryVector.of(ROWS, random.ints(ROWS, 0, 20).toArray(), flat, flat.validity());
        for (int round = 0; round < 300; round++) {
            Vector constant = ConstantVector.of(type, flat.value(round % ROWS), ROWS);
            List<List<Object>> samples =
                    IntStream.range(0, 20).mapToObj(Batch.of(flat)::row).toList();
            Filter filter = filters.next(schema, samples, 2);
            BatchFilter compiled = new BatchFilter(filter, schema.fields());
            boolean dense = random.nextBoolean();
            int[] rows = IntStream.range(0, ROWS)
                    .filter(row -> dense || random.nextBoolean())
                    .toArray();
            for (Vector vector : List.of(flat, encoded, constant)) {
                Batch batch = Batch.of(vector);
                assertThat(select(compiled, batch, rows))
                        .as("%s", filter)
                        .containsExactly(Arrays.stream(rows)
                                .filter(row -> RandomFilters.passes(filter, schema, batch.row(row)))
                                .toArray());
            }
        }
    }

    @Test
    void comparesAtTheEndsOfEachRange() {
        checkEveryComparison(DataType.BIGINT, List.of(Long.MIN_VALUE, -1L, 0L, Long.MAX_VALUE));
        checkEveryComparison(DataType.INTEGER, List.of(Integer.MIN_VALUE, -1, 0, Integer.MAX_VALUE));
        checkEveryComparison(
                DataType.DOUBLE, List.of(Double.NEGATIVE_INFINITY, -0.0, 0.0, Double.POSITIVE_INFINITY, Double.NaN));
        checkEveryComparison(
                DataType.decimal(38, 0),
                List.of(BigDecimal.valueOf(Long.MIN_VALUE), BigDecimal.ZERO, BigDecimal.valueOf(Long.MAX_VALUE)));
    }

    private static void checkEveryComparison(DataType type, List<Object> values) {
        Field field = Field.of(1, "c", type);
        Batch batch = Batch.of(Vector.of(type, values));
        for (Object value : values) {
            for (Filter.Operator operator : Filter.Operator.values()) {
                Filter filter = new Filter.Comparison(field, operator, value);
                assertThat(select(new BatchFilter(filter, List.of(field)), batch, Rows.range(0, batch.size())))
                        .as("%s", filter)
                        .containsExactly(IntStream.range(0, batch.size())
                                .filter(row -> RandomFilters.passes(filter, Schema.of(field), batch.row(row)))
                                .toArray());
            }
        }
    }

    @Test
    void memberOfNullStructIsNull() {
        Field member = Field.of(2, "x", DataType.INTEGER);
        Field column = Field.of(1, "s", DataType.struct(List.of(member)));
        Vector ones = Vector.of(DataType.INTEGER, List.of(1, 1));
        Batch batch = Batch.of(new StructVector(column.type(), 2, List.of(ones), new long[] {0b10}));

        assertThat(select(new BatchFilter(Filter.equal(member, 1), List.of(column)), batch, Rows.range(0, 2)))
                .containsExactly(1);
        assertThat(select(new BatchFilter(new Filter.IsNull(member), List.of(column)), batch, Rows.range(0, 2)))
                .containsExactly(0);
    }

    private static int[] select(BatchFilter filter, Batch batch, int[] rows) {
        int[] selected = new int[rows.length];
        return Arrays.copyOf(selected, filter.select(batch, rows, rows.length, selected));
    }
}
