package io.lakehouse.planner.remote;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.syntax.ActionKind;
import java.util.List;
import java.util.OptionalInt;

/** A change of a table's rows. A list of values has one for each of its columns, over the columns of the query. */
public sealed interface RemoteChange {
    Relation.Table target();

    /** Gives one row for each row that is changed. */
    RemoteQuery query();

    record Insert(Relation.Table target, RemoteQuery query, List<Expression> values, boolean overwrite)
            implements RemoteChange {}

    /**
     * An UPDATE, DELETE or MERGE. The query's first column is the target's first handle, and is null only where a join
     * pads the target. Its joins are in the order in which they were written.
     *
     * @param actionColumn holds the index of each row's action; empty if there is only one
     */
    record Rows(Relation.Table target, RemoteQuery query, List<Action> actions, OptionalInt actionColumn)
            implements RemoteChange {}

    /** A deletion has no values. */
    record Action(ActionKind kind, List<Expression> values) {}
}
