package io.lakehouse.planner.syntax;

import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A statement that changes the rows of a table. A value that is assigned may be the keyword DEFAULT. */
public sealed interface DataChange extends Statement, Targeted.Table {
    /**
     * {@code INSERT INTO|OVERWRITE table [(columns) | BY NAME] source}.
     *
     * @param columns empty when none are listed
     * @param source null for {@code DEFAULT VALUES}
     */
    record Insert(
            QualifiedName table,
            List<String> columns,
            boolean byName,
            @Nullable SqlNode source,
            boolean overwrite) implements DataChange {}

    /** {@code UPDATE table [alias] SET .. [FROM from] [WHERE where]}. */
    record Update(
            QualifiedName table,
            @Nullable String alias,
            List<Assignment> assignments,
            @Nullable SqlNode from,
            @Nullable SqlNode where)
            implements DataChange {}

    /** {@code DELETE FROM table [alias] [USING using] [WHERE where]}. */
    record Delete(
            QualifiedName table,
            @Nullable String alias,
            @Nullable SqlNode using,
            @Nullable SqlNode where) implements DataChange {}

    /** {@code MERGE INTO table [alias] USING source ON condition clauses}; the source is a FROM item with its alias. */
    record Merge(
            QualifiedName table, @Nullable String alias, SqlNode source, SqlNode condition, List<MergeClause> clauses)
            implements DataChange {}

    /** {@code TRUNCATE [TABLE] table}. */
    record Truncate(QualifiedName table) implements DataChange {}

    /** {@code COPY table [(columns)] FROM 'path'}, with options as in {@link Statement.CopyTo}. */
    record CopyFrom(QualifiedName table, List<String> columns, String path, Map<String, Object> options)
            implements DataChange {}

    /** {@code target = value}. The target may start with the table's alias, and may end in a struct's field. */
    record Assignment(QualifiedName target, SqlNode value) {}
}
