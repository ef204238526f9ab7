package io.lakehouse.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER, or the AS of a WINDOW clause.
 *
 * @param base the named window that this one is, or adds to
 */
public record Window(
        @Nullable String base,
        List<SqlNode> partitionBy,
        List<SqlNode> orderBy,
        @Nullable Frame frame) {
    /** What the offsets of a frame count. */
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** Where an end of a frame lies, from first to last. */
    public enum Side {
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    /** The rows around the current one that a frame leaves out. */
    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    /** One end of a frame. UNBOUNDED and CURRENT ROW have no offset. */
    public record Bound(Side side, @Nullable SqlNode offset) {
        public static final Bound CURRENT_ROW = new Bound(Side.CURRENT_ROW, null);
    }

    /** The rows of its partition that a function sees for each row. */
    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
        public static final Frame DEFAULT =
                new Frame(Unit.RANGE, new Bound(Side.PRECEDING, null), Bound.CURRENT_ROW, Exclusion.NO_OTHERS);
    }
}
