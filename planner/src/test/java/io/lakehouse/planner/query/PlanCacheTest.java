package io.lakehouse.planner.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.optimizer.Pass;
import io.lakehouse.planner.optimizer.estimate.TableFacts;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Rows;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.storage.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlanCacheTest {
    private final PlanCache cache = new PlanCache();
    private int planned;

    @Test
    void anEqualQueryIsPlannedOnceForEachSetOfPasses() {
        ask(1, Set.of());
        ask(1, Set.of());
        assertThat(planned).isEqualTo(1);
        ask(1, Set.of(Pass.TOP_N));
        ask(2, Set.of());
        assertThat(planned).isEqualTo(3);
    }

    @Test
    void theLeastRecentlyUsedPlansMakeRoom() {
        for (int value = 0; value <= PlanCache.MAX_PLANS; value++) {
            ask(value, Set.of());
            ask(0, Set.of());
        }
        assertThat(planned).isEqualTo(PlanCache.MAX_PLANS + 1);
        ask(1, Set.of());
        assertThat(planned).isEqualTo(PlanCache.MAX_PLANS + 2);
    }

    @Test
    void largePlansMakeRoomBeforeThereAreMany() {
        int count = PlanCache.MAX_PLANS / 10;
        for (int value = 0; value < count; value++) {
            ask(value, 2000, Set.of());
        }
        ask(count - 1, 2000, Set.of());
        assertThat(planned).isEqualTo(count);
        ask(0, 2000, Set.of());
        assertThat(planned).isEqualTo(count + 1);
    }

    private void ask(long value, Set<Pass> disabled) {
        ask(value, 1, disabled);
    }

    private void ask(long value, int rowCount, Set<Pass> disabled) {
        List<Column> columns = List.of(new Column(0, DataType.BIGINT));
        Rows rows = new Rows(columns, Collections.nCopies(rowCount, List.of(Terms.bigint(value))));
        cache.get(new Plan(rows, columns), new TableFacts(List.of()), disabled, () -> {
            planned++;
            return new PlanNode.Values(List.of(DataType.BIGINT), rows.rows());
        });
    }
}
