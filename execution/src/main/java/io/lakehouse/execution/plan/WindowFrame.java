package io.lakehouse.execution.plan;

import io.lakehouse.execution.expression.Expression;
import org.jspecify.annotations.Nullable;

/** The rows of its partition that a window function sees for each row. */
public record WindowFrame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
    /** RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW, which without ORDER BY is the whole partition. */
    public static final WindowFrame DEFAULT =
            new WindowFrame(Unit.RANGE, Bound.UNBOUNDED_PRECEDING, Bound.CURRENT_ROW, Exclusion.NO_OTHERS);

    /** What offsets count. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** The rows around the current one that are left out. */
    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /** Where a bound lies from the current row. */
    public enum Direction {
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    /**
     * One end of a frame.
     *
     * @param offset reads no column, and is absent for UNBOUNDED and CURRENT ROW. It is an integer for ROWS and GROUPS.
     *     For RANGE it is anything that can be added to the one ORDER BY column, and needs no cast.
     */
    public record Bound(Direction direction, @Nullable Expression offset) {
        public static final Bound UNBOUNDED_PRECEDING = new Bound(Direction.PRECEDING, null);
        public static final Bound CURRENT_ROW = new Bound(Direction.CURRENT_ROW, null);
        public static final Bound UNBOUNDED_FOLLOWING = new Bound(Direction.FOLLOWING, null);

        public boolean isUnbounded() {
            return offset == null && direction != Direction.CURRENT_ROW;
        }
    }
}
