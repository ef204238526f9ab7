package io.lakehouse.planner.algebra;

import io.lakehouse.execution.function.BoundFunction;
import java.util.EnumSet;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** An aggregate or window function of the registry as a Calcite operator. */
public final class AggregateOperator extends SqlAggFunction {
    /** What Calcite's windowed call has no place for. */
    public enum WindowOption {
        /** The frame, which Calcite knows as ROWS, counts groups of peers. */
        GROUPS,
        /** The call's last operand is no argument but the condition of its FILTER. */
        FILTER
    }

    private final BoundFunction function;
    private final Set<WindowOption> options;

    public AggregateOperator(BoundFunction function, Set<WindowOption> options) {
        super(
                options.isEmpty() ? function.name() : function.name() + EnumSet.copyOf(options),
                null,
                SqlKind.OTHER_FUNCTION,
                binding -> resultType(function),
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.OPTIONAL);
        this.function = function;
        this.options = Set.copyOf(options);
    }

    public BoundFunction function() {
        return function;
    }

    public boolean has(WindowOption option) {
        return options.contains(option);
    }

    public RelDataType resultType() {
        return resultType(function);
    }

    private static RelDataType resultType(BoundFunction function) {
        return TypeFactory.INSTANCE.nullable(function.resultType());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AggregateOperator operator
                && function.equals(operator.function)
                && options.equals(operator.options);
    }

    @Override
    public int hashCode() {
        return function.hashCode();
    }
}
