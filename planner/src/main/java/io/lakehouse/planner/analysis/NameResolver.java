package io.lakehouse.planner.analysis;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.syntax.AsOf;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds what the names in a FROM clause mean. A failure needs no line and column: the analyzer adds them. */
public interface NameResolver {
    /** For expressions that can name no table. */
    NameResolver NONE = new NameResolver() {
        @Override
        public Relation table(QualifiedName name, @Nullable PastVersion version) {
            throw new LakehouseException(ErrorCode.INVALID_STATEMENT, "A table cannot be read here");
        }

        @Override
        public Relation tableFunction(String name, List<Expression> arguments, Map<String, Expression> named) {
            return table(QualifiedName.of(name), null);
        }
    };

    /** Tells which tables will probably be asked for, so that slow catalogs can be asked for all at once. */
    default void anticipate(Supplier<List<QualifiedName>> names) {}
    /** Takes every name for the same rows. */
    static NameResolver always(Snapshot rows) {
        return new NameResolver() {
            @Override
            public Relation table(QualifiedName name, @Nullable PastVersion version) {
                return new Relation.Table(name, rows);
            }

            @Override
            public Relation tableFunction(String name, List<Expression> arguments, Map<String, Expression> named) {
                return table(QualifiedName.of(name), null);
            }
        };
    }

    /** The table, view or metadata table such as {@code t$history}; never a WITH item. Fails if there is none. */
    Relation table(QualifiedName name, @Nullable PastVersion version);

    /**
     * The rows of any table function but {@code unnest} and {@code generate_series}. Fails if there is none. Names are
     * in lower case. The arguments read no column, but may hold parameters.
     */
    Relation tableFunction(String name, List<Expression> arguments, Map<String, Expression> named);

    /** An AS OF clause. The value reads no column, but may hold parameters or the current time. */
    record PastVersion(AsOf.Kind kind, Expression value) {}
}
