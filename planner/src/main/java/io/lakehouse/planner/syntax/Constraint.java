package io.lakehouse.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule on the rows of a table. */
public sealed interface Constraint {
    /** {@code [CONSTRAINT name] CHECK (condition)}. */
    record Check(@Nullable String name, Fragment condition) implements Constraint {}

    /** {@code PRIMARY KEY (columns) [NOT ENFORCED]}. */
    record PrimaryKey(List<String> columns, boolean enforced) implements Constraint {}
}
