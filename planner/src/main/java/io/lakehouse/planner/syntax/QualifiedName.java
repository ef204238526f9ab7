package io.lakehouse.planner.syntax;

import java.util.List;

/** A dotted name with its quotes removed and its case kept: a schema, a table, or the path to a nested field. */
public record QualifiedName(List<String> parts) {
    public QualifiedName {
        parts = List.copyOf(parts);
    }

    public static QualifiedName of(String... parts) {
        return new QualifiedName(List.of(parts));
    }

    public String last() {
        return parts.get(parts.size() - 1);
    }

    /** The parts before the last; empty for a simple name. */
    public List<String> qualifier() {
        return parts.subList(0, parts.size() - 1);
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
