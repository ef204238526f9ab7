package io.lakehouse.planner.algebra;

import io.lakehouse.execution.function.BoundFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** An aggregate or window function of the registry as a Calcite operator. */
public final class AggregateOperator extends SqlAggFunction {
    private final BoundFunction function;

    public AggregateOperator(BoundFunction function) {
        super(
                function.name(),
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
    }

    public BoundFunction function() {
        return function;
    }

    public RelDataType resultType() {
        return resultType(function);
    }

    private static RelDataType resultType(BoundFunction function) {
        return TypeFactory.INSTANCE.nullable(function.resultType());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AggregateOperator operator && function.equals(operator.function);
    }

    @Override
    public int hashCode() {
        return function.hashCode();
    }
}
