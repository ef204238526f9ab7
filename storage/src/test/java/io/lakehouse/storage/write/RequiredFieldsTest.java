package io.lakehouse.storage.write;

import static io.lakehouse.storage.error.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequiredFieldsTest {
    private static final DataType POINT =
            DataType.struct(List.of(Field.of("x", DataType.INTEGER).required()));
    private static final DataType PLACES = DataType.map(DataType.VARCHAR, DataType.array(POINT));

    @Test
    void namesTheNullFieldAtAnyDepth() {
        List<Object> nullPoint = Collections.singletonList(null);

        assertFails(ErrorCode.NOT_NULL_VIOLATION, "'c.x'", () -> check(Vector.of(POINT, List.of(nullPoint))));
        assertFails(
                ErrorCode.NOT_NULL_VIOLATION,
                "'c.value.element.x'",
                () -> check(Vector.of(PLACES, List.of(List.of(List.of("k", List.of(nullPoint)))))));
        assertFails(
                ErrorCode.NOT_NULL_VIOLATION,
                "'c.key'",
                () -> check(Vector.of(PLACES, List.of(List.of(Arrays.asList(null, List.of()))))));
    }

    @Test
    void ignoresWhatLiesUnderANullOrOutsideEveryList() {
        Vector points = Vector.of(POINT, Arrays.asList(Collections.singletonList(null), null, List.of(1)));
        DataType type = DataType.array(POINT);

        assertThatCode(() -> check(new ListVector(type, 1, new int[] {1, 3}, points, null)))
                .doesNotThrowAnyException();
        assertThatCode(() -> check(new ListVector(type, 2, new int[] {0, 1, 3}, points, new long[] {0b10})))
                .doesNotThrowAnyException();
    }

    private static void check(Vector column) {
        RequiredFields.check("t", Schema.of(Field.of("c", column.type())), Batch.of(column));
    }
}
