package io.lakehouse.storage.variant;

import static io.lakehouse.storage.error.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.ByteArrayOutputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;

class VariantCheckTest {
    @Test
    void whatPassesCanBeReadWhole() {
        byte[] original = VariantJson.parse("{\"a\": [1, 2.5, 1e3, \"x\", {\"b\": null, \"c\": true}], \"long\": \""
                        + "y".repeat(70) + "\"}")
                .array();
        Random random = new Random(1);
        int passed = 0;
        for (int i = 0; i < 5_000; i++) {
            byte[] damaged = original.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            if (passes(damaged)) {
                assertThatCode(() -> walk(Variant.of(damaged, 0, damaged.length)))
                        .doesNotThrowAnyException();
                passed++;
            }
        }
        assertThat(passed).isBetween(1, 4_999);
    }

    /** Fifty arrays, each with the next as both of its elements, stand for 2^50 values. */
    @Test
    void membersMayNotShareBytes() {
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        bomb.writeBytes(new byte[] {1, 0, 0});
        for (int below = 49; below >= 0; below--) {
            bomb.writeBytes(new byte[] {Encoding.ARRAY, 2, 0, 0, (byte) (5 * below + 1)});
        }
        bomb.write(0);
        assertFails(
                ErrorCode.CORRUPT_DATA, "overlap", () -> new VariantCheck(bomb.toByteArray()).check(0, bomb.size()));
    }

    private static boolean passes(byte[] variant) {
        try {
            new VariantCheck(variant).check(0, variant.length);
            return true;
        } catch (LakehouseException e) {
            return false;
        }
    }

    private static void walk(Variant value) {
        if (value.shape() == Variant.Shape.SCALAR) {
            assertThat(value.scalar()).isNotNull();
        }
        for (int i = 0; i < value.size(); i++) {
            if (value.shape() == Variant.Shape.OBJECT) {
                assertThat(value.fieldName(i)).isNotNull();
            }
            walk(value.child(i));
        }
    }
}
