package io.lakehouse.execution.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a {@link Fixture}. */
abstract class ExecutorTestBase {
    Fixture fixture;

    @BeforeEach
    final void openFixture(@TempDir Path directory) {
        fixture = new Fixture(directory);
    }

    @AfterEach
    final void closeFixture() {
        fixture.close();
    }

    static void assertSameRows(List<List<Object>> actual, List<List<Object>> expected, Object description) {
        assertSameOrder(
                actual.stream().sorted(Values::compare).toList(),
                expected.stream()
                        .map(SampleRows::normalize)
                        .sorted(Values::compare)
                        .toList(),
                description);
    }

    static void assertSameOrder(List<List<Object>> actual, List<List<Object>> expected, Object description) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            assertThat(actual.get(i)).as("%s, row %d", description, i).isEqualTo(SampleRows.normalize(expected.get(i)));
        }
        assertThat(actual.size()).as("%s, rows", description).isEqualTo(expected.size());
    }

    static void assertFails(ErrorCode code, String message, Runnable action) {
        assertThatThrownBy(action::run)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        LakehouseException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));
    }

    static <T> T pick(Random random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
