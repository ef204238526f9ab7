package io.lakehouse.storage.commit;

import static io.lakehouse.storage.error.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitLoopTest {
    private final ManualEnvironment environment = new ManualEnvironment(Instant.EPOCH);
    private final List<String> calls = new ArrayList<>();

    @Test
    void triesAgainAfterLosing() {
        commit("lost", "won");

        assertThat(calls).containsExactly("publish", "discard", "publish", "afterCommit");
        assertThat(environment.sleeps()).hasSize(1);
    }

    @Test
    void givesUpAfterGrowingPauses() {
        assertFails(ErrorCode.COMMIT_CONFLICT, "main.t", () -> commit("lost"));

        assertThat(environment.sleeps().get(0)).isLessThan(Duration.ofMillis(10));
        assertThat(Collections.max(environment.sleeps())).isBetween(Duration.ofMillis(500), Duration.ofSeconds(1));
    }

    @Test
    void lostReplyIsResolvedWithoutPublishingTwice() {
        commit("COMMIT_UNKNOWN", "IO", "UNKNOWN", "COMMITTED");

        assertThat(calls).containsExactly("publish", "resolve", "resolve", "resolve", "afterCommit");
    }

    @Test
    void attemptFoundToHaveLostIsRetried() {
        commit("COMMIT_UNKNOWN", "LOST", "won");

        assertThat(calls).containsExactly("publish", "resolve", "discard", "publish", "afterCommit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"COMMIT_UNKNOWN", "unclassified"})
    void unresolvedOutcomeDeletesNothing(String failure) {
        assertFails(ErrorCode.COMMIT_UNKNOWN, "may or may not", () -> commit(failure, "UNKNOWN"));

        assertThat(calls).containsOnlyOnce("publish").doesNotContain("discard", "afterCommit");
    }

    @Test
    void certainFailureIsReportedAsItIs() {
        assertFails(ErrorCode.IO, "scripted", () -> commit("IO"));

        assertThat(calls).containsExactly("publish", "discard");
    }

    @Test
    void anInterruptDoesNotHideACommit() {
        Thread.currentThread().interrupt();
        try {
            commit("COMMIT_UNKNOWN", "COMMITTED");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        assertThat(calls).containsExactly("publish", "resolve", "afterCommit");
    }

    /** Each publish or resolve takes the next answer; the last repeats. Both kinds of clean-up always fail. */
    private void commit(String... answers) {
        Deque<String> script = new ArrayDeque<>(List.of(answers));
        new CommitLoop(environment).commit("main.t", () -> new Attempt() {
            @Override
            public boolean publish() {
                return answer("publish").equals("won");
            }

            @Override
            public Outcome resolve() {
                if (Thread.currentThread().isInterrupted()) {
                    throw new LakehouseException(ErrorCode.CANCELLED, "interrupted");
                }
                return Outcome.valueOf(answer("resolve"));
            }

            @Override
            public void afterCommit() {
                calls.add("afterCommit");
                throw new LakehouseException(ErrorCode.IO, "hint");
            }

            @Override
            public void discard() {
                calls.add("discard");
                throw new LakehouseException(ErrorCode.IO, "discard");
            }

            private String answer(String call) {
                calls.add(call);
                String answer = script.size() > 1 ? script.remove() : script.element();
                return switch (answer) {
                    case "COMMIT_UNKNOWN", "IO" -> throw new LakehouseException(ErrorCode.valueOf(answer), "scripted");
                    case "unclassified" -> throw new IllegalStateException("scripted");
                    default -> answer;
                };
            }
        });
    }
}
