package io.lakehouse.planner.optimizer.importer;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.plan.WindowFrame;
import io.lakehouse.planner.algebra.AggregateOperator;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;

/** Reads the frame of a window. */
final class Frames {
    private Frames() {}

    static WindowFrame of(RexOver over, Function<RexNode, Expression> offsets) {
        RexWindow window = over.getWindow();
        WindowFrame.Unit unit = window.isRows() ? WindowFrame.Unit.ROWS : WindowFrame.Unit.RANGE;
        boolean groups = ((AggregateOperator) over.getAggOperator()).has(AggregateOperator.WindowOption.GROUPS);
        return new WindowFrame(
                groups ? WindowFrame.Unit.GROUPS : unit,
                bound(window.getLowerBound(), offsets),
                bound(window.getUpperBound(), offsets),
                switch (window.getExclude()) {
                    case EXCLUDE_NO_OTHER -> WindowFrame.Exclusion.NO_OTHERS;
                    case EXCLUDE_CURRENT_ROW -> WindowFrame.Exclusion.CURRENT_ROW;
                    case EXCLUDE_GROUP -> WindowFrame.Exclusion.GROUP;
                    case EXCLUDE_TIES -> WindowFrame.Exclusion.TIES;
                });
    }

    private static WindowFrame.Bound bound(RexWindowBound bound, Function<RexNode, Expression> offsets) {
        if (bound.isCurrentRow()) {
            return WindowFrame.Bound.CURRENT_ROW;
        }
        RexNode offset = bound.getOffset();
        return new WindowFrame.Bound(
                bound.isPreceding() ? WindowFrame.Direction.PRECEDING : WindowFrame.Direction.FOLLOWING,
                offset == null ? null : offsets.apply(offset));
    }
}
