package io.lakehouse.execution.function.kernel;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolvers for common shapes of signature. */
public final class Forms {
    private Forms() {}

    /** Fixed types, of which those after the first {@code required} may be left out. */
    public static Resolver optional(int required, List<DataType> types, DataType resultType, Kernel kernel) {
        return arguments -> arguments.count() < required || arguments.count() > types.size()
                ? null
                : checked(arguments, types.subList(0, arguments.count()), resultType, kernel);
    }

    /** A form with these types, if there are as many arguments and each coerces to its type; else null. */
    public static @Nullable Binding checked(
            Arguments arguments, List<DataType> types, DataType resultType, Kernel kernel) {
        Binding form = new Binding(types, resultType, kernel);
        return form.accepts(arguments) ? form : null;
    }

    /** A form that takes the arguments as they are. */
    public static Binding asGiven(Arguments arguments, DataType resultType, Kernel kernel) {
        return new Binding(arguments.types(), resultType, kernel);
    }

    /** A form that takes every argument as one type. */
    public static Binding allAs(DataType type, Arguments arguments, DataType resultType, Kernel kernel) {
        return new Binding(Collections.nCopies(arguments.count(), type), resultType, kernel);
    }

    /** Between {@code least} and {@code most} arguments, taken as their common supertype, which is the result's too. */
    public static Resolver common(int least, int most, Predicate<TypeKind> allowed, Kernel kernel) {
        return arguments -> TypeRules.commonSupertype(arguments.types())
                .filter(type -> arguments.count() >= least && arguments.count() <= most && allowed.test(type.kind()))
                .map(type -> allAs(type, arguments, type, kernel))
                .orElse(null);
    }
}
