package io.lakehouse.planner.statement.change;

import java.util.List;

/** What is done with some of the rows that the query of an UPDATE, DELETE or MERGE finds. */
record RowAction(Kind kind, List<ValueSource> sources) {
    static final RowAction DELETE = new RowAction(Kind.DELETE, List.of());

    enum Kind {
        INSERT,
        UPDATE,
        DELETE
    }
}
