package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.write.Write;
import io.lakehouse.storage.write.WriteKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A data change that has been checked against its table, ready to run once. */
interface ChangePlan {
    /** Feeds the write, without finishing it, and returns the number of rows that count as changed. */
    long applyTo(Write write);

    /** The change for another engine; empty if its rows are found here, or need not be read. */
    default Optional<Delegation> delegate(Relation.Table target, WriteKind kind) {
        return Optional.empty();
    }

    /** The plan of whatever finds the rows, with measurements once it has run. */
    List<String> explain();

    /** The types that the statement's parameters are expected to have, by index, where anything tells. */
    Map<Integer, DataType> parameterTypes();
}
