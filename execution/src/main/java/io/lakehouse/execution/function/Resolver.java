package io.lakehouse.execution.function;

import org.jspecify.annotations.Nullable;

/** Chooses the form of a function whose types depend on its arguments. */
@FunctionalInterface
public interface Resolver {
    /** The form for these arguments, or null if this resolver has none. */
    @Nullable
    Binding resolve(Arguments arguments);
}
