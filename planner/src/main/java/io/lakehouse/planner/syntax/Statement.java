package io.lakehouse.planner.syntax;

import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** One SQL statement, as it was written: no name in it has been looked up yet. */
public sealed interface Statement
        permits Statement.Query,
                Statement.Explain,
                Statement.CopyTo,
                DataChange,
                Definition,
                Upkeep,
                SessionControl,
                Inspection {

    /** SELECT, VALUES, TABLE, WITH, or a set operation of those. */
    record Query(SqlNode query) implements Statement {}

    /** {@code EXPLAIN [ANALYZE] statement}. */
    record Explain(Statement statement, boolean analyze) implements Statement {}

    /**
     * {@code COPY (query) TO 'path'}; a table in place of the query is parsed as a query of its columns.
     *
     * @param options by lower-case name, each a string or a list of strings; an option with no value is {@code "true"}
     */
    record CopyTo(SqlNode query, String path, Map<String, Object> options) implements Statement {}
}
