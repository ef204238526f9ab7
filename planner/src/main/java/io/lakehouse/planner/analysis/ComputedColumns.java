package io.lakehouse.planner.analysis;

import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.algebra.UnnestNode;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Columns that are added to a clause's input before its expressions run: random values that an expression reads more
 * than once, and the elements of an {@code unnest} in a select list.
 */
final class ComputedColumns {
    private final RelNode input;
    private final List<RexNode> values = new ArrayList<>();
    private final List<Integer> unnested = new ArrayList<>();

    ComputedColumns(RelNode input) {
        this.input = input;
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    /** Whether a value needs only the input, and so can be computed here. */
    boolean canCompute(RexNode value) {
        return !Traits.hasSubquery(value)
                && !Traits.hasWindow(value)
                && !Traits.hasAggregate(value)
                && RelOptUtil.InputFinder.bits(value).length() <= width();
    }

    /** The column that holds the value. */
    RexNode add(RexNode value) {
        values.add(value);
        return new RexInputRef(width() + values.size() - 1, value.getType());
    }

    /** The column that holds one element of the array in each row. */
    RexNode addElementOf(RexNode array) {
        int position = values.indexOf(array);
        if (position < 0 || !unnested.contains(width() + position)) {
            position = values.size();
            unnested.add(width() + position);
            values.add(array);
        }
        DataType element = TypeFactory.typeOf(array).childType(0);
        return new RexInputRef(width() + position, TypeFactory.INSTANCE.nullable(element));
    }

    /** The input with the columns added. */
    RelNode relation() {
        List<RexNode> columns = Relations.columns(input);
        columns.addAll(values);
        RelNode extended = Relations.project(input, columns);
        if (unnested.isEmpty()) {
            return extended;
        }
        RelNode unnest = new UnnestNode(extended, unnested, false);
        List<RexNode> all = Relations.columns(unnest);
        for (int i = 0; i < unnested.size(); i++) {
            all.set(unnested.get(i), all.get(columns.size() + i));
        }
        return Relations.project(unnest, all.subList(0, columns.size()));
    }

    private int width() {
        return input.getRowType().getFieldCount();
    }
}
