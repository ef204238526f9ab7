package io.lakehouse.planner.optimizer.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.optimizer.estimate.Estimator;
import io.lakehouse.planner.optimizer.estimate.TableFacts;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinKeys;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Series;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JoinOrderingTest {
    private final Identities identities = new Identities();

    @Test
    void theSmallInputIsJoinedFirstAndIsTheOneHeld() {
        Series facts = series(1_000_000);
        Series wide = series(500_000);
        Series narrow = series(10);
        Relation plan = order(List.of(wide, facts, narrow), List.of(link(facts, wide), link(facts, narrow)));
        assertThat(((Join) plan).right())
                .isInstanceOfSatisfying(
                        Join.class, first -> assertThat(first.right()).isEqualTo(narrow));
    }

    @Test
    void everyInputAndEqualitySurvivesAndLinkedInputsNeedNoCrossProduct() {
        Random random = new Random(1);
        for (int count : List.of(2, 5, 10, 11, 60, 64)) {
            List<Series> inputs = new ArrayList<>();
            List<Expression> links = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                inputs.add(series(1 + random.nextInt(100_000)));
                if (i > 0) {
                    links.add(link(inputs.get(i), inputs.get(random.nextInt(i))));
                }
            }
            Collections.shuffle(inputs, random);
            Relation plan = order(inputs, links);
            assertThat(plan.output()).containsExactlyInAnyOrderElementsOf(Lists.map(inputs, Series::column));
            assertThat(plan.anyNode(node -> node instanceof Join join
                            && JoinKeys.of(join).keys().size() != 1))
                    .isFalse();
        }
    }

    @Test
    void moreInputsThanOneRunHoldsAreAllKept() {
        List<Series> inputs = Stream.generate(() -> series(1)).limit(150).toList();
        assertThat(order(inputs, List.of()).output()).hasSize(inputs.size());
    }

    private Series series(long rows) {
        return new Series(identities.column(DataType.BIGINT), Terms.bigint(1), Terms.bigint(rows), Terms.bigint(1));
    }

    private static Expression link(Series left, Series right) {
        return Terms.equal(left.column(), right.column());
    }

    private static Relation order(List<Series> inputs, List<Expression> conditions) {
        Relation product = inputs.get(0);
        for (Relation input : inputs.subList(1, inputs.size())) {
            product = Join.of(JoinType.INNER, product, input, List.of());
        }
        Relation written = ((Join) product).withConditions(conditions);
        return JoinOrdering.apply(written, new Estimator(written, new TableFacts(List.of())));
    }
}
