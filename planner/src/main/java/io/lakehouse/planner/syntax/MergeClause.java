package io.lakehouse.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** {@code WHEN match [AND condition] THEN action}. The parser allows only the actions that suit the match. */
public record MergeClause(Match match, @Nullable SqlNode condition, Action action) {
    /** The rows that a clause applies to. */
    public enum Match {
        MATCHED,
        NOT_MATCHED_BY_TARGET,
        NOT_MATCHED_BY_SOURCE
    }

    /** What is done with such a row. */
    public sealed interface Action {}

    /** {@code UPDATE SET assignments}. */
    public record Update(List<DataChange.Assignment> assignments) implements Action {}

    /** {@code UPDATE SET *}: every column takes the source's column of the same name. */
    public record UpdateAll() implements Action {}

    /** {@code INSERT [(columns)] VALUES (values)}. */
    public record Insert(List<String> columns, List<SqlNode> values) implements Action {}

    /** {@code INSERT *}: every column takes the source's column of the same name. */
    public record InsertAll() implements Action {}

    /** {@code DELETE}. */
    public record Delete() implements Action {}

    /** {@code DO NOTHING}. */
    public record DoNothing() implements Action {}
}
