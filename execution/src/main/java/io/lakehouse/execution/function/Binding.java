package io.lakehouse.execution.function;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One form of a function.
 *
 * @param argumentTypes what the caller must cast the arguments to
 */
public record Binding(List<DataType> argumentTypes, DataType resultType, FunctionImplementation implementation) {
    public Binding {
        argumentTypes = List.copyOf(argumentTypes);
    }

    /** Whether each argument has the wanted type or {@linkplain TypeRules#canCoerce coerces} to it. */
    public boolean accepts(Arguments arguments) {
        return arguments.count() == argumentTypes.size()
                && IntStream.range(0, arguments.count())
                        .allMatch(i -> TypeRules.canCoerce(arguments.type(i), argumentTypes.get(i)));
    }

    /** As {@link #accepts}, but text may also stand for a value of any type that it can be cast to. */
    boolean acceptsText(Arguments arguments) {
        return arguments.count() == argumentTypes.size()
                && IntStream.range(0, arguments.count())
                        .allMatch(i -> TypeRules.canCoerce(arguments.type(i), argumentTypes.get(i))
                                || (arguments.kind(i) == TypeKind.VARCHAR
                                        && !argumentTypes.get(i).kind().isNested()));
    }
}
