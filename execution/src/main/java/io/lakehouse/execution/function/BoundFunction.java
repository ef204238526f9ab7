package io.lakehouse.execution.function;

import io.lakehouse.storage.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function resolved for one call. Two are equal if their names and types are. */
public record BoundFunction(
        FunctionDefinition definition,
        List<DataType> argumentTypes,
        DataType resultType,
        FunctionImplementation implementation) {

    /** The function's main name, whichever alias the call used. */
    public String name() {
        return definition.name();
    }

    /** The definition's determinism, except that working on an instant may need the session's time zone. */
    public Determinism determinism() {
        boolean zoned =
                TypeRules.holdsInstant(resultType) || argumentTypes.stream().anyMatch(TypeRules::holdsInstant);
        return zoned && !definition.ignoresZone()
                ? definition.determinism().combine(Determinism.PER_STATEMENT)
                : definition.determinism();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoundFunction function
                && name().equals(function.name())
                && argumentTypes.equals(function.argumentTypes)
                && resultType.equals(function.resultType);
    }

    @Override
    public int hashCode() {
        return 31 * name().hashCode() + resultType.hashCode();
    }

    @Override
    public String toString() {
        return name() + Arguments.of(argumentTypes);
    }
}
