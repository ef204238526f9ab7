package io.lakehouse.storage.vector;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks every layout and encoding against lists of boxed values. */
class VectorTest {
    private static final int SIZE = 150;

    private final Random random = new Random(7);

    static List<DataType> types() {
        return RandomValues.allTypes();
    }

    @ParameterizedTest
    @MethodSource("types")
    void gatherSliceMaskAndFlattenKeepTheValues(DataType type) {
        for (Sample sample : samples(type)) {
            Vector vector = sample.vector();
            int[] rows = randomRows();
            long[] valid = random.longs(Bits.wordCount(SIZE)).toArray();
            List<Object> masked = new ArrayList<>(sample.values());
            for (int row = 0; row < SIZE; row++) {
                if (!Bits.get(valid, row)) {
                    masked.set(row, null);
                }
            }

            assertThat(vector.toList()).isEqualTo(sample.values());
            assertThat(vector.flatten().toList()).isEqualTo(sample.values());
            assertThat(vector.nullCount()).isEqualTo(Collections.frequency(sample.values(), null));
            assertThat(vector.gather(rows, SIZE).toList()).isEqualTo(pick(sample.values(), rows));
            assertThat(vector.slice(60, 70).toList()).isEqualTo(sample.values().subList(60, 130));
            assertThat(vector.masked(valid).flatten().toList()).isEqualTo(masked);
        }
    }

    @ParameterizedTest
    @MethodSource("types")
    void aBuilderTakesAnyEncodingAndNeverChangesWhatItBuilt(DataType type) {
        VectorBuilder builder = VectorBuilder.create(type, 0);
        List<Object> expected = new ArrayList<>();
        List<Vector> built = new ArrayList<>();
        for (Sample sample : samples(type)) {
            int[] rows = randomRows();
            builder.appendRange(sample.vector(), 3, 100);
            expected.addAll(sample.values().subList(3, 103));
            built.add(builder.build());
            builder.appendRows(sample.vector(), rows, SIZE);
            expected.addAll(pick(sample.values(), rows));
            for (int row : rows) {
                builder.appendRow(sample.vector(), row);
            }
            expected.addAll(pick(sample.values(), rows));
        }
        built.add(builder.build());

        assertThat(builder.size()).isEqualTo(expected.size());
        for (Vector vector : built) {
            assertThat(vector.toList()).isEqualTo(expected.subList(0, vector.size()));
        }
    }

    private record Sample(Vector vector, List<Object> values) {}

    private List<Sample> samples(DataType type) {
        List<Object> values = new RandomValues(11).values(type, SIZE);
        Vector flat = Vector.of(type, values);
        int[] codes = randomRows();
        return List.of(
                new Sample(flat, values),
                new Sample(DictionaryVector.of(SIZE, codes, flat, null), pick(values, codes)),
                new Sample(ConstantVector.of(type, values.get(0), SIZE), Collections.nCopies(SIZE, values.get(0))),
                new Sample(ConstantVector.of(type, null, SIZE), Collections.nCopies(SIZE, null)));
    }

    private int[] randomRows() {
        return random.ints(SIZE, 0, SIZE).toArray();
    }

    private static List<Object> pick(List<Object> values, int[] rows) {
        return Arrays.stream(rows).mapToObj(values::get).toList();
    }
}
