package io.lakehouse.planner.query;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void itsQueriesCanBePlanned() {
        assertThat(WarmUp.run().types()).hasSize(3);
    }
}
