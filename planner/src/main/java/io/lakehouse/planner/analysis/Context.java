package io.lakehouse.planner.analysis;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds a query.
 *
 * @param outer the columns of the enclosing queries
 * @param commonTables the innermost WITH item in sight
 */
record Context(
        Analysis analysis,
        NameResolver resolver,
        @Nullable Scope outer,
        @Nullable CommonTable commonTables) {
    static Context root(Analysis analysis, NameResolver resolver) {
        return new Context(analysis, resolver, null, null);
    }

    Context inside(Scope scope) {
        return new Context(analysis, resolver, scope, commonTables);
    }

    Context with(String name, Supplier<Output> rows) {
        return new Context(analysis, resolver, outer, new CommonTable(name, rows, commonTables));
    }

    Scalars scalars() {
        return analysis.scalars();
    }

    /** The innermost WITH item of this name, or null. */
    @Nullable
    CommonTable commonTable(String name) {
        for (CommonTable table = commonTables; table != null; table = table.previous()) {
            if (table.name().equalsIgnoreCase(name)) {
                return table;
            }
        }
        return null;
    }

    /** A WITH item, whose rows are asked for at each mention. */
    record CommonTable(
            String name, Supplier<Output> rows, @Nullable CommonTable previous) {}
}
