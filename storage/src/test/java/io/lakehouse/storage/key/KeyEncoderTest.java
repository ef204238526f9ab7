package io.lakehouse.storage.key;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.RandomValues;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KeyEncoderTest {
    static List<DataType> primitiveTypes() {
        return RandomValues.allTypes().stream()
                .filter(type -> !type.kind().isNested())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("primitiveTypes")
    void keysCompareAsTheirRows(DataType type) {
        RandomValues random = new RandomValues(1);
        List<Object> first = random.values(type, 40);
        List<Object> second = random.values(type, 40);
        BytesVector keys = KeyEncoder.EXACT.encode(
                Batch.of(Vector.of(type, first), Vector.of(type, second)),
                List.of(new KeyEncoder.Direction(false, true), new KeyEncoder.Direction(true, false)));
        Comparator<Object> ascending = Comparator.nullsLast((left, right) ->
                left instanceof Double value ? value.compareTo((Double) right) : Values.compare(left, right));
        Comparator<Integer> expected = Comparator.<Integer, Object>comparing(first::get, ascending.reversed())
                .thenComparing(second::get, ascending);

        for (int left = 0; left < first.size(); left++) {
            for (int right = 0; right < first.size(); right++) {
                assertThat(Integer.signum(KeyEncoder.compare(keys, left, keys, right)))
                        .isEqualTo(Integer.signum(expected.compare(left, right)));
            }
        }
    }

    @Test
    void tableNumbersExactlyTheDistinctRows() {
        for (DataType type : RandomValues.allTypes()) {
            List<Object> values = new RandomValues(2).values(type, 300);
            List<Object> distinct = new ArrayList<>(new LinkedHashSet<>(values));
            BytesVector keys = KeyEncoder.EXACT.encode(Batch.of(Vector.of(type, values)));
            KeyTable table = new KeyTable();

            assertThat(IntStream.range(0, values.size()).mapToObj(row -> table.add(keys, row)))
                    .isEqualTo(values.stream().map(distinct::indexOf).toList());
        }
    }

    @Test
    void zeroBytesDoNotShiftTheBoundaryBetweenColumns() {
        Batch rows = Batch.ofRows(
                List.of(DataType.VARCHAR, DataType.VARCHAR), List.of(List.of("a", "\0\0\1b"), List.of("a\0\0\1", "b")));
        BytesVector keys = KeyEncoder.EXACT.encode(rows);

        assertThat(KeyEncoder.compare(keys, 0, keys, 1)).isNegative();
    }
}
