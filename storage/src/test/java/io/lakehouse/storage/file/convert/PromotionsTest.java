package io.lakehouse.storage.file.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class PromotionsTest {
    private static Object promote(DataType stored, Object value, DataType wanted) {
        Vector promoted = Promotions.between(stored, wanted).apply(Vector.of(stored, Arrays.asList(null, value)));
        assertThat(promoted.type()).isEqualTo(wanted);
        assertThat(promoted.isNull(0)).isTrue();
        return promoted.value(1);
    }

    @Test
    void wideningKeepsValues() {
        assertThat(promote(DataType.INTEGER, Integer.MIN_VALUE, DataType.DOUBLE))
                .isEqualTo(-2147483648.0);
        assertThat(promote(DataType.INTEGER, Integer.MIN_VALUE, DataType.decimal(12, 2)))
                .isEqualTo(new BigDecimal("-2147483648.00"));
        assertThat(promote(DataType.BIGINT, Long.MIN_VALUE, DataType.decimal(25, 3)))
                .isEqualTo(new BigDecimal("-9223372036854775808.000"));
        assertThat(promote(DataType.decimal(5, 2), new BigDecimal("-1.25"), DataType.decimal(30, 20)))
                .isEqualTo(new BigDecimal("-1.25").setScale(20));
        assertThat(promote(DataType.TIMESTAMP, -3L, DataType.TIMESTAMP_TZ_NANOS))
                .isEqualTo(-3000L);
    }

    @Test
    void narrowingChecksEachValue() {
        assertThat(promote(DataType.INTEGER, -128, DataType.TINYINT)).isEqualTo(-128);
        assertThat(promote(DataType.decimal(20, 0), BigDecimal.TEN, DataType.BIGINT))
                .isEqualTo(10L);
        assertThatThrownBy(() -> promote(DataType.INTEGER, 128, DataType.TINYINT))
                .hasMessageContaining("128 does not fit TINYINT");
        assertThatThrownBy(() -> promote(DataType.TIMESTAMP_NANOS, 1500L, DataType.TIMESTAMP))
                .hasMessageContaining("does not fit");
        assertThatThrownBy(() -> promote(DataType.DATE, 2_000_000, DataType.TIMESTAMP_NANOS))
                .hasMessageContaining("does not fit");
    }

    @Test
    void lossyChangesAreRefused() {
        assertThatThrownBy(() -> Promotions.between(DataType.DOUBLE, DataType.REAL))
                .hasMessageContaining("cannot be read as REAL");
        assertThatThrownBy(() -> Promotions.between(DataType.BIGINT, DataType.DOUBLE))
                .hasMessageContaining("cannot be read as DOUBLE");
        assertThatThrownBy(() -> Promotions.between(DataType.decimal(5, 2), DataType.decimal(9, 1)))
                .hasMessageContaining("cannot be read");
    }
}
