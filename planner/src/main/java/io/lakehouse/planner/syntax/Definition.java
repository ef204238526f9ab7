package io.lakehouse.planner.syntax;

import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** A statement that creates, changes or removes a schema, table or view. */
public sealed interface Definition extends Statement {
    /** What CREATE does when the name is taken. */
    enum IfExists {
        FAIL,
        /** {@code IF NOT EXISTS}. */
        IGNORE,
        /** {@code OR REPLACE}. */
        REPLACE
    }

    /** {@code CREATE SCHEMA|DATABASE|NAMESPACE [IF NOT EXISTS] schema}. */
    record CreateSchema(QualifiedName schema, IfExists ifExists) implements Definition {}

    /** {@code DROP SCHEMA [IF EXISTS] schema [CASCADE|RESTRICT]}. */
    record DropSchema(QualifiedName schema, boolean ifExists, boolean cascade) implements Definition {}

    /**
     * {@code CREATE TABLE}, with columns, a query, or both.
     *
     * @param queryColumnNames the names in {@code CREATE TABLE t (a, b) AS ..}, which have no types; else empty
     * @param constraints those of the table and those written after a column
     */
    record CreateTable(
            QualifiedName table,
            IfExists ifExists,
            List<ColumnDefinition> columns,
            List<String> queryColumnNames,
            List<Constraint> constraints,
            TableOptions options,
            @Nullable SqlNode query)
            implements Definition, Targeted.Table {}

    /** {@code CREATE TABLE table LIKE source}: the columns of the source, and no rows. */
    record CreateTableLike(QualifiedName table, IfExists ifExists, QualifiedName source, TableOptions options)
            implements Definition, Targeted.Table {}

    /** {@code CREATE TABLE table SHALLOW CLONE source [asOf]}. */
    record CloneTable(
            QualifiedName table,
            IfExists ifExists,
            QualifiedName source,
            @Nullable AsOf asOf,
            TableOptions options) implements Definition, Targeted.Table {}

    /**
     * {@code CREATE TABLE table [USING format] LOCATION 'location'}, or {@code CALL system.register_table(..)}.
     *
     * @param location of the table's directory, or of a metadata file
     */
    record RegisterTable(
            QualifiedName table,
            IfExists ifExists,
            @Nullable String format,
            String location) implements Definition, Targeted.Table {}

    /** {@code CONVERT TO format 'location'}, with the format in lower case. */
    record Convert(String format, String location) implements Definition {}

    /** {@code DROP TABLE [IF EXISTS] table [PURGE]}. */
    record DropTable(QualifiedName table, boolean ifExists, boolean purge) implements Definition, Targeted.Table {}

    /** {@code UNDROP TABLE table}. */
    record UndropTable(QualifiedName table) implements Definition, Targeted.Table {}

    /**
     * {@code ALTER TABLE [IF EXISTS] table ..}, and {@code COMMENT ON TABLE|COLUMN}.
     *
     * @param actions several only where one clause lists several columns or properties of a column
     */
    record AlterTable(QualifiedName table, boolean ifExists, List<AlterAction> actions)
            implements Definition, Targeted.Table {}

    /** {@code CREATE VIEW view [(columns)] [COMMENT ..] [TBLPROPERTIES ..] AS query}. */
    record CreateView(
            QualifiedName view,
            IfExists ifExists,
            List<String> columns,
            @Nullable String comment,
            Map<String, String> properties,
            Fragment query)
            implements Definition, Targeted.View {}

    /** {@code ALTER VIEW view RENAME TO newName}. */
    record RenameView(QualifiedName view, QualifiedName newName) implements Definition, Targeted.View {}

    /** {@code DROP VIEW [IF EXISTS] view}. */
    record DropView(QualifiedName view, boolean ifExists) implements Definition, Targeted.View {}
}
