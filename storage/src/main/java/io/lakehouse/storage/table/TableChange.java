package io.lakehouse.storage.table;

import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.SortField;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One step of ALTER TABLE or RESTORE. A format refuses by name what it cannot express. */
public sealed interface TableChange {
    /**
     * A change of the schema, which {@link SchemaChanges} applies. A path holds names as the user typed them, from a
     * column down; {@code element}, {@code key} and {@code value} step into arrays and maps.
     */
    sealed interface ColumnChange extends TableChange {}

    /** Adds a column, or with a parent a member of that struct. The field's ids are ignored. */
    record AddColumn(List<String> parent, Field field, Position position) implements ColumnChange {}

    record DropColumn(List<String> path) implements ColumnChange {}

    record RenameColumn(List<String> path, String name) implements ColumnChange {}

    record MoveColumn(List<String> path, Position position) implements ColumnChange {}

    record SetColumnType(List<String> path, DataType type) implements ColumnChange {}

    /** Before a column becomes NOT NULL, the format checks the rows of the version that it commits on. */
    record SetColumnNullable(List<String> path, boolean nullable) implements ColumnChange {}

    /** Sets or drops the default for later writes, boxed as the column's type. */
    record SetColumnDefault(List<String> path, @Nullable Object value) implements ColumnChange {}

    record SetColumnComment(List<String> path, @Nullable String comment) implements ColumnChange {}

    /** Without a name, the format makes one from the column and the transform. */
    record AddPartitionField(PartitionField field, Optional<String> name) implements TableChange {
        public AddPartitionField(PartitionField field) {
            this(field, Optional.empty());
        }
    }

    /** What looks like a column alone may also be the name of the partition field itself. */
    record DropPartitionField(PartitionField field) implements TableChange {}

    /** No fields means unordered. */
    record SetSortOrder(List<SortField> fields) implements TableChange {}

    /**
     * Adds a CHECK constraint.
     *
     * @param verifier fails unless the rows of a snapshot keep its constraints; the format calls it on the version that
     *     it commits
     */
    record AddCheck(Constraint.Check check, Consumer<Snapshot> verifier) implements TableChange {
        @Override
        public String toString() {
            return "ADD CONSTRAINT " + check.name();
        }
    }

    record DropCheck(String name, boolean ignoreMissing) implements TableChange {
        @Override
        public String toString() {
            return "DROP CONSTRAINT " + name;
        }
    }

    record SetProperties(Map<String, String> properties) implements TableChange {}

    record UnsetProperties(List<String> names) implements TableChange {}

    record SetComment(@Nullable String comment) implements TableChange {}

    /**
     * Creates a branch or tag at a version, or else at the current one.
     *
     * @param maxAge VACUUM drops the ref once the version that it names is this old
     */
    record CreateRef(RefKind kind, String name, Optional<Version> version, IfExists ifExists, Optional<Duration> maxAge)
            implements TableChange {}

    record DropRef(RefKind kind, String name, boolean ignoreMissing) implements TableChange {}

    /** Moves a branch to another ref, of which it must be an ancestor. */
    record FastForward(String branch, String to) implements TableChange {}

    /** Makes the rows of an earlier version current again, keeping the history. */
    record Restore(Version version) implements TableChange {}

    /** Makes a table that was moved or copied writable where it now lies. Does nothing to any other table. */
    record Relocate() implements TableChange {}

    /** Merges the metadata that lists a branch's files, where that gains anything. Changes no row. */
    record CompactMetadata(String branch) implements TableChange {}

    /** The two kinds of named version. */
    enum RefKind {
        BRANCH,
        TAG
    }

    /** What creating does when the name is taken. */
    enum IfExists {
        FAIL,
        IGNORE,
        REPLACE
    }

    /** A place among a field's siblings. */
    sealed interface Position {}

    record First() implements Position {}

    record Last() implements Position {}

    record After(String sibling) implements Position {}
}
