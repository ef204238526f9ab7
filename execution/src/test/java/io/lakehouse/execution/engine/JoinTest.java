package io.lakehouse.execution.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.pipeline.Cancellation;
import io.lakehouse.execution.plan.JoinKey;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JoinTest extends ExecutorTestBase {
    /** Each side has two keys and a row number. */
    private static final int WIDTH = 3;

    @ParameterizedTest
    @EnumSource
    void everyKindMatchesNestedLoops(JoinKind kind) {
        Random random = new Random(kind.name().hashCode());
        for (int round = 0; round < 40; round++) {
            List<DataType> types =
                    List.of(SampleRows.KEY_TYPES.get(round % SampleRows.KEY_TYPES.size()), DataType.INTEGER);
            SampleRows samples = new SampleRows(random.nextLong(), random.nextBoolean() ? 12 : 600);
            List<JoinKey> keys = new ArrayList<>();
            for (int key = 0, count = (round / 2 + 1) % 3; key < count; key++) {
                keys.add(new JoinKey(key, key, pick(random, JoinKey.Nulls.values())));
            }
            int largest = keys.isEmpty() || types.get(0).equals(DataType.BOOLEAN) ? 30 : 200;
            List<List<Object>> left = samples.numberedRows(types, round % 5 == 0 ? 800 : random.nextInt(60));
            List<List<Object>> right =
                    samples.numberedRows(types, random.nextBoolean() ? random.nextInt(3) : random.nextInt(largest));
            check(kind, types, left, right, keys, random.nextBoolean(), pick(random, Fixture.Mode.values()));
        }
    }

    @ParameterizedTest
    @EnumSource
    void buildSidesThatCannotBePartitionedAreJoinedInChunks(JoinKind kind) {
        List<DataType> types = List.of(DataType.INTEGER, DataType.VARCHAR);
        List<List<Object>> left = new SampleRows(1, 4).numberedRows(types, 12);
        List<List<Object>> right = new SampleRows(2, 2).numberedRows(types, 6000);
        check(kind, types, left, right, List.of(JoinKey.equal(0, 0)), false, Fixture.Mode.LITTLE_MEMORY);
        check(
                kind,
                types,
                left,
                right,
                List.of(new JoinKey(0, 0, JoinKey.Nulls.UNKNOWN)),
                true,
                Fixture.Mode.LITTLE_MEMORY);
    }

    @Test
    void partitionsMoreThanOnce() {
        PlanNode join = new PlanNode.Join(
                JoinKind.FULL,
                Fixture.series(1, 150_000),
                Fixture.series(50_001, 250_000),
                List.of(JoinKey.equal(0, 0)),
                Expression.Literal.TRUE,
                List.of(0, 1),
                -1);
        PlanNode counts = new PlanNode.Aggregate(
                join, List.of(), List.of(Fixture.call("count", join), Fixture.call("count", join, 0, 1)));
        assertThat(fixture.run(counts, Fixture.Mode.LITTLE_MEMORY)).containsExactly(List.of(250_000L, 100_000L));
    }

    @Test
    void buildKeysFilterTheProbedScan() {
        List<List<Object>> rows =
                LongStream.range(0, 2000).<List<Object>>mapToObj(List::of).toList();
        PlanNode scan = fixture.table(List.of(DataType.BIGINT), rows);
        PlanNode grouped = new PlanNode.Aggregate(scan, List.of(0), List.of());
        PlanNode join = new PlanNode.Join(
                JoinKind.INNER,
                grouped,
                Fixture.series(10, 14),
                List.of(JoinKey.equal(0, 0)),
                Expression.Literal.TRUE,
                List.of(0),
                5);

        List<String> lines = fixture.executor()
                .explainAnalyze(join, fixture.context(fixture.resources(Fixture.Mode.SERIAL), new Cancellation()));

        assertThat(lines.get(0)).startsWith("Hash join inner on c0 = #0  (rows: 5, time: ");
        assertThat(lines).anyMatch(line -> line.startsWith("|  +- Scan t0 [c0]  (rows: 5, "));
    }

    private void check(
            JoinKind kind,
            List<DataType> types,
            List<List<Object>> left,
            List<List<Object>> right,
            List<JoinKey> keys,
            boolean residual,
            Fixture.Mode mode) {
        Expression condition = residual
                ? Expressions.call(
                        "<",
                        new Expression.Column(WIDTH - 1, DataType.BIGINT),
                        new Expression.Column(2 * WIDTH - 1, DataType.BIGINT))
                : Expression.Literal.TRUE;
        List<Integer> outputs = new ArrayList<>(
                Batches.positions(kind.testsRightRows() ? WIDTH : 0, kind.testsLeftRows() ? WIDTH : 2 * WIDTH));
        if (kind == JoinKind.MARK) {
            outputs.add(2 * WIDTH);
        }
        PlanNode join = new PlanNode.Join(
                kind,
                fixture.table(SampleRows.numbered(types), left),
                fixture.table(SampleRows.numbered(types), right),
                keys,
                condition,
                outputs,
                -1);
        List<List<Object>> expected = model(kind, left, right, keys, residual);
        String description = types + " " + keys + " residual " + residual + " " + mode;
        if (kind == JoinKind.SINGLE && expected.size() > left.size()) {
            assertFails(ErrorCode.CARDINALITY_VIOLATION, "more than one row", () -> fixture.run(join, mode));
        } else if (mode == Fixture.Mode.SERIAL || mode == Fixture.Mode.PARALLEL) {
            assertSameOrder(fixture.run(join, mode), expected, description);
        } else {
            assertSameRows(fixture.run(join, mode), expected, description);
        }
    }

    private static List<List<Object>> model(
            JoinKind kind, List<List<Object>> left, List<List<Object>> right, List<JoinKey> keys, boolean residual) {
        List<Object> nulls = Collections.nCopies(WIDTH, null);
        List<List<Object>> result = new ArrayList<>();
        boolean[] rightMatched = new boolean[right.size()];
        for (List<Object> row : left) {
            boolean matched = false;
            boolean unknown = false;
            for (int i = 0; i < right.size(); i++) {
                Boolean match = match(row, right.get(i), keys, residual);
                unknown |= match == null;
                if (Boolean.TRUE.equals(match)) {
                    matched = true;
                    rightMatched[i] = true;
                    if (!kind.testsLeftRows() && !kind.testsRightRows()) {
                        result.add(concatenate(row, right.get(i)));
                    }
                }
            }
            if (kind == JoinKind.MARK) {
                result.add(concatenate(row, Collections.singletonList((unknown && !matched) ? null : matched)));
            } else if ((kind == JoinKind.SEMI && matched) || (kind == JoinKind.ANTI && !matched && !unknown)) {
                result.add(row);
            } else if (!matched
                    && Set.of(JoinKind.LEFT, JoinKind.FULL, JoinKind.SINGLE).contains(kind)) {
                result.add(concatenate(row, nulls));
            }
        }
        for (int i = 0; i < right.size(); i++) {
            if (kind.testsRightRows() && rightMatched[i] == (kind == JoinKind.RIGHT_SEMI)) {
                result.add(right.get(i));
            } else if (!rightMatched[i] && (kind == JoinKind.RIGHT || kind == JoinKind.FULL)) {
                result.add(concatenate(nulls, right.get(i)));
            }
        }
        return result;
    }

    /** Null for an unknown match. */
    private static Boolean match(List<Object> left, List<Object> right, List<JoinKey> keys, boolean residual) {
        if (residual && (Long) left.get(WIDTH - 1) >= (Long) right.get(WIDTH - 1)) {
            return false;
        }
        boolean unknown = false;
        for (JoinKey key : keys) {
            Object leftKey = left.get(key.left());
            Object rightKey = right.get(key.right());
            boolean hasNull = leftKey == null || rightKey == null;
            if (hasNull && key.nulls() == JoinKey.Nulls.UNKNOWN) {
                unknown = true;
            } else if ((hasNull && key.nulls() == JoinKey.Nulls.NEVER_MATCH)
                    || Values.compare(leftKey, rightKey) != 0) {
                return false;
            }
        }
        return unknown ? null : true;
    }

    private static List<Object> concatenate(List<Object> left, List<Object> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }
}
