package io.lakehouse.storage.error;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on what a user is told. */
public final class Failures {
    private Failures() {}

    public static void assertFails(ErrorCode code, String partOfMessage, ThrowingCallable action) {
        assertThatThrownBy(action)
                .hasMessageContaining(partOfMessage)
                .isInstanceOfSatisfying(
                        LakehouseException.class,
                        failure -> assertThat(failure.code()).isEqualTo(code));
    }
}
