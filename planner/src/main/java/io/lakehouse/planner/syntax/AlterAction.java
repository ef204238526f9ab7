package io.lakehouse.planner.syntax;

import io.lakehouse.storage.type.DataType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One change that ALTER TABLE asks for. A column is named by its path, so it may be a nested field. */
public sealed interface AlterAction {
    /** A place among a column's siblings. */
    sealed interface Position {}

    /** {@code FIRST}. */
    record First() implements Position {}

    /** {@code AFTER sibling}. */
    record After(String sibling) implements Position {}

    /** The two kinds of named reference to a snapshot. */
    enum RefKind {
        BRANCH,
        TAG
    }

    /** {@code ADD [COLUMN] [IF NOT EXISTS] ..}; the parent is the path of the struct, or empty. */
    record AddColumn(
            List<String> parent,
            ColumnDefinition column,
            boolean ifNotExists,
            @Nullable Position position) implements AlterAction {}

    /** {@code DROP [COLUMN] [IF EXISTS] column}. */
    record DropColumn(QualifiedName column, boolean ifExists) implements AlterAction {}

    /** {@code RENAME COLUMN column TO newName}. */
    record RenameColumn(QualifiedName column, String newName) implements AlterAction {}

    /** {@code ALTER COLUMN column [SET DATA] TYPE type}. */
    record SetColumnType(QualifiedName column, DataType type) implements AlterAction {}

    /** {@code ALTER COLUMN column SET|DROP NOT NULL}. */
    record SetColumnNullable(QualifiedName column, boolean nullable) implements AlterAction {}

    /** {@code ALTER COLUMN column SET DEFAULT value}, or {@code DROP DEFAULT} with no value. */
    record SetColumnDefault(QualifiedName column, @Nullable Fragment value) implements AlterAction {}

    /** {@code ALTER COLUMN column COMMENT '..'}, or {@code COMMENT ON COLUMN}. */
    record SetColumnComment(QualifiedName column, @Nullable String comment) implements AlterAction {}

    /** {@code ALTER COLUMN column FIRST|AFTER ..}. */
    record MoveColumn(QualifiedName column, Position position) implements AlterAction {}

    /** {@code ADD PARTITION FIELD term [AS name]}. */
    record AddPartitionField(Term term, @Nullable String name) implements AlterAction {}

    /** {@code DROP PARTITION FIELD term}. {@code REPLACE PARTITION FIELD} is parsed as a drop and an add. */
    record DropPartitionField(Term term) implements AlterAction {}

    /** {@code SET TBLPROPERTIES (..)}. */
    record SetProperties(Map<String, String> properties) implements AlterAction {}

    /** {@code UNSET TBLPROPERTIES [IF EXISTS] (..)}. */
    record UnsetProperties(List<String> keys, boolean ifExists) implements AlterAction {}

    /** {@code COMMENT ON TABLE}; null removes the comment. */
    record SetComment(@Nullable String comment) implements AlterAction {}

    /** {@code WRITE ORDERED BY order}, or {@code WRITE UNORDERED} with an empty order. */
    record SetSortOrder(List<SortTerm> order) implements AlterAction {}

    /** {@code ADD [CONSTRAINT name] CHECK (..)} or {@code ADD PRIMARY KEY (..)}. */
    record AddConstraint(Constraint constraint) implements AlterAction {}

    /** {@code DROP CONSTRAINT [IF EXISTS] name}. */
    record DropConstraint(String name, boolean ifExists) implements AlterAction {}

    /** {@code RENAME TO newName}. */
    record RenameTable(QualifiedName newName) implements AlterAction {}

    /** {@code RELOCATE}. */
    record Relocate() implements AlterAction {}

    /** {@code CREATE [OR REPLACE] BRANCH|TAG [IF NOT EXISTS] name [AS OF VERSION ..] [RETAIN n DAYS]}. */
    record CreateRef(
            RefKind kind,
            String name,
            Definition.IfExists ifExists,
            @Nullable AsOf asOf,
            @Nullable Duration retention) implements AlterAction {}

    /** {@code DROP BRANCH|TAG [IF EXISTS] name}. */
    record DropRef(RefKind kind, String name, boolean ifExists) implements AlterAction {}

    /** {@code FAST FORWARD branch TO target}. */
    record FastForward(String branch, String target) implements AlterAction {}
}
