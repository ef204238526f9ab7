package io.lakehouse.planner.analysis;

import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.snapshot.Snapshot;
import java.util.List;

/** What a name in FROM stands for. */
public sealed interface Relation {
    /** Its full name, such as schema and table or catalog, schema and table. Any tail of it qualifies a column. */
    QualifiedName name();

    /** Rows to scan. The snapshot's hidden and handle columns resolve by name, but are no part of {@code *}. */
    record Table(QualifiedName name, Snapshot snapshot) implements Relation {}

    /**
     * A stored query.
     *
     * @param columns the names of its columns
     * @param queryColumns what its query called those columns when it was created
     * @param resolver finds the names in its text
     */
    record View(QualifiedName name, String sql, List<String> columns, List<String> queryColumns, NameResolver resolver)
            implements Relation {}
}
