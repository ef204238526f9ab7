package io.lakehouse.planner.syntax;

import org.apache.calcite.sql.SqlNode;

/** {@code VERSION AS OF value} or {@code TIMESTAMP AS OF value}, where the value is a constant expression. */
public record AsOf(Kind kind, SqlNode value) {
    /** A version is a snapshot's number, or the name of a tag or branch. */
    public enum Kind {
        VERSION,
        TIMESTAMP
    }
}
