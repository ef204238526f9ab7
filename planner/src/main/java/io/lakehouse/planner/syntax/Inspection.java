package io.lakehouse.planner.syntax;

import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** SHOW and DESCRIBE. A {@code like} is the pattern of an optional LIKE clause. */
public sealed interface Inspection extends Statement {
    /** {@code SHOW CATALOGS}. */
    record ShowCatalogs(@Nullable String like) implements Inspection {}

    /** {@code SHOW SCHEMAS|DATABASES|NAMESPACES [FROM|IN catalog]}. */
    record ShowSchemas(@Nullable String catalog, @Nullable String like) implements Inspection {}

    /** {@code SHOW TABLES [FROM|IN schema]}. */
    record ShowTables(
            @Nullable QualifiedName schema, @Nullable String like) implements Inspection {}

    /** {@code SHOW VIEWS [FROM|IN schema]}. */
    record ShowViews(
            @Nullable QualifiedName schema, @Nullable String like) implements Inspection {}

    /** {@code SHOW FUNCTIONS}. */
    record ShowFunctions(@Nullable String like) implements Inspection {}

    /** {@code SHOW CREATE TABLE|VIEW name}. */
    record ShowCreate(QualifiedName name) implements Inspection {}

    /** {@code SHOW TBLPROPERTIES table [('key')]}. */
    record ShowProperties(QualifiedName table, @Nullable String key) implements Inspection {}

    /** {@code SHOW name}; the name is null for {@code SHOW ALL} and for a bare {@code SET}. */
    record ShowOptions(@Nullable String name) implements Inspection {}

    /** {@code DESCRIBE [TABLE] [EXTENDED] table}, or {@code SHOW COLUMNS FROM table}. */
    record DescribeTable(QualifiedName table, boolean extended) implements Inspection {}

    /** {@code DESCRIBE [QUERY] query}. */
    record DescribeQuery(SqlNode query) implements Inspection {}
}
