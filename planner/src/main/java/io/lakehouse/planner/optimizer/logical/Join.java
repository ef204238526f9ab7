package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Pairs of rows for which every condition is true. The join is <i>lateral</i> if its right side reads columns of its
 * left; decorrelation leaves no such join.
 *
 * @param mark the column that a {@link JoinType#MARK} join adds
 * @param memberships for a mark or anti join, the pairs that {@code IN} compares; none for {@code EXISTS}
 * @param buildsLeft whether the left side, and not the right, is the one held in memory
 */
public record Join(
        JoinType type,
        Relation left,
        Relation right,
        List<Expression> conditions,
        @Nullable Column mark,
        List<Membership> memberships,
        boolean buildsLeft)
        implements Relation {
    /**
     * One pair of {@code (values) IN (members)}, over the right rows that meet the conditions: true if a row equals the
     * values, else null if a comparison was null, else false. It is the mark of a mark join; an anti join keeps the
     * rows where it is false.
     */
    public record Membership(Expression value, Expression member) {
        public Expression equality() {
            return Terms.equal(value, member);
        }
    }

    public Join {
        conditions = List.copyOf(conditions);
    }

    public static Join of(JoinType type, Relation left, Relation right, List<Expression> conditions) {
        return new Join(type, left, right, conditions, null, List.of(), false);
    }

    public Join withType(JoinType newType) {
        return new Join(newType, left, right, conditions, mark, memberships, buildsLeft);
    }

    public Join withSides(Relation newLeft, Relation newRight) {
        return new Join(type, newLeft, newRight, conditions, mark, memberships, buildsLeft);
    }

    public Join withConditions(List<Expression> newConditions) {
        return new Join(type, left, right, newConditions, mark, memberships, buildsLeft);
    }

    public boolean isLateral() {
        ColumnSet correlated = right.correlatedColumns();
        return !correlated.isEmpty() && correlated.intersects(left.columns());
    }

    public Join buildingLeft() {
        return new Join(type, left, right, conditions, mark, memberships, true);
    }

    @Override
    public List<Column> output() {
        List<Column> output = new ArrayList<>();
        addOutput(output);
        return output;
    }

    @Override
    public void addOutput(List<Column> columns) {
        left.addOutput(columns);
        if (type.yieldsRightColumns()) {
            right.addOutput(columns);
        }
        if (mark != null) {
            columns.add(mark);
        }
    }

    @Override
    public List<Relation> inputs() {
        return List.of(left, right);
    }

    @Override
    public Join withInputs(List<Relation> inputs) {
        return withSides(inputs.get(0), inputs.get(1));
    }

    @Override
    public List<Expression> expressions() {
        return Lists.concat(conditions, Lists.flatMap(memberships, pair -> List.of(pair.value(), pair.member())));
    }

    @Override
    public Join mapExpressions(UnaryOperator<Expression> rewrite) {
        List<Membership> rewritten = Lists.map(
                memberships, pair -> new Membership(rewrite.apply(pair.value()), rewrite.apply(pair.member())));
        return new Join(type, left, right, Lists.map(conditions, rewrite), mark, rewritten, buildsLeft);
    }
}
