package io.lakehouse.execution.relational;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PiecewiseTest {
    private final List<Integer> numbers = IntStream.range(0, 100).boxed().toList();

    @Test
    void cutsABatchUntilItsResultsFit() {
        assertThat(apply(7)).isEqualTo(numbers);
    }

    @Test
    void failsWhenOneRowIsTooLarge() {
        assertThatThrownBy(() -> apply(0)).hasMessage("too large");
    }

    private List<Object> apply(int maxRows) {
        Piecewise transform = new Piecewise(
                batch -> {
                    if (batch.size() > maxRows) {
                        throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "too large");
                    }
                    return batch;
                },
                List.of());
        transform.start(Batch.of(Vector.of(DataType.INTEGER, numbers)));
        List<Object> values = new ArrayList<>();
        for (Batch batch = transform.next(); batch != null; batch = transform.next()) {
            batch.columns().forEach(column -> values.addAll(column.toList()));
        }
        return values;
    }
}
