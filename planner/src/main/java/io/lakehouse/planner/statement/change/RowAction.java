package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.syntax.ActionKind;
import java.util.List;

/** What is done with some of the rows that the query of an UPDATE, DELETE or MERGE finds. */
record RowAction(ActionKind kind, List<ValueSource> sources) {
    static final RowAction DELETE = new RowAction(ActionKind.DELETE, List.of());
}
