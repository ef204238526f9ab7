package io.lakehouse.planner.physical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expressions;
import io.lakehouse.execution.plan.JoinKey;
import io.lakehouse.execution.plan.JoinKind;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.planner.optimizer.estimate.Estimator;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinKeys;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Comparison;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Substitution;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Translates a join: its equalities become hash keys, and the side that it builds from goes on the right. */
final class JoinTranslator {
    /** Two values to match, one from each side of the logical join. */
    private record Key(Expression left, Expression right, JoinKey.Nulls nulls) {}

    /** A translated side, with the position of its value of each key. */
    private record Side(Translated input, List<Integer> keys) {}

    private final Identities identities;
    private final Estimator estimator;
    private final BiFunction<Relation, ColumnSet, Translated> inputs;

    JoinTranslator(Identities identities, Estimator estimator, BiFunction<Relation, ColumnSet, Translated> inputs) {
        this.identities = identities;
        this.estimator = estimator;
        this.inputs = inputs;
    }

    Translated translate(Join join, ColumnSet wanted) {
        JoinKeys split = JoinKeys.of(join);
        List<Key> keys = new ArrayList<>();
        List<Expression> residual = new ArrayList<>();
        for (Comparison equality : split.keys()) {
            boolean nullSafe = equality.operator() == Comparison.Operator.NOT_DISTINCT;
            keys.add(new Key(
                    equality.left(), equality.right(), nullSafe ? JoinKey.Nulls.MATCH : JoinKey.Nulls.NEVER_MATCH));
            if (!nullSafe && equality.left().type().kind().isNested()) {
                // A hash table finds the nulls inside nested values equal; = does not.
                residual.add(equality.toExpression());
            }
        }
        join.memberships().forEach(pair -> keys.add(new Key(pair.value(), pair.member(), JoinKey.Nulls.UNKNOWN)));
        residual.addAll(split.residual());

        ColumnSet carried = wanted.with(residual);
        Side left = side(join.left(), Lists.map(keys, Key::left), carried);
        Side right = side(join.right(), Lists.map(keys, Key::right), carried);
        return join.buildsLeft()
                ? assemble(join, right, left, keys, residual, wanted)
                : assemble(join, left, right, keys, residual, wanted);
    }

    private Side side(Relation relation, List<Expression> keys, ColumnSet carried) {
        List<Column> keyColumns = new ArrayList<>();
        List<Assignment> computed = new ArrayList<>();
        for (Expression key : keys) {
            if (key instanceof Column column) {
                keyColumns.add(column);
            } else {
                Column column = identities.column(key.type());
                keyColumns.add(column);
                computed.add(new Assignment(column, key));
            }
        }
        ColumnSet kept = carried.with(keyColumns);
        Translated input = inputs.apply(Compute.of(relation, computed), kept).keeping(kept);
        return new Side(input, input.positionsOf(keyColumns));
    }

    private Translated assemble(
            Join join, Side probe, Side build, List<Key> keys, List<Expression> residual, ColumnSet wanted) {
        List<JoinKey> joinKeys = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            joinKeys.add(new JoinKey(
                    probe.keys().get(i), build.keys().get(i), keys.get(i).nulls()));
        }
        List<Column> all = Lists.concat(probe.input().columns(), build.input().columns());
        Column mark = join.mark();
        if (mark != null) {
            all.add(mark);
        }
        ColumnSet yielded = join.columns();
        List<Column> columns = Lists.filter(all, column -> wanted.contains(column) && yielded.contains(column));
        PlanNode node = new PlanNode.Join(
                kindOf(join),
                probe.input().node(),
                build.input().node(),
                joinKeys,
                Substitution.toPositions(all).apply(Expressions.and(residual)),
                Translated.positions(all, columns),
                Math.round(estimator.rows(join)));
        return new Translated(node, columns);
    }

    private static JoinKind kindOf(Join join) {
        return switch (join.type()) {
            case INNER -> JoinKind.INNER;
            case FULL -> JoinKind.FULL;
            case SINGLE -> JoinKind.SINGLE;
            case MARK -> JoinKind.MARK;
            case LEFT -> join.buildsLeft() ? JoinKind.RIGHT : JoinKind.LEFT;
            case SEMI -> join.buildsLeft() ? JoinKind.RIGHT_SEMI : JoinKind.SEMI;
            case ANTI -> join.buildsLeft() ? JoinKind.RIGHT_ANTI : JoinKind.ANTI;
        };
    }
}
