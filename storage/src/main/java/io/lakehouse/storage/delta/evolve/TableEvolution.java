package io.lakehouse.storage.delta.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.log.CommitBuilder;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.schema.DeltaSchema;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Turns CREATE TABLE into a definition, and ALTER TABLE and RESTORE into commits. */
public final class TableEvolution {
    private static final Set<String> CHANGE_FEED_COLUMNS =
            Set.of("_change_type", "_commit_version", "_commit_timestamp");

    private TableEvolution() {}

    /** The definition of a new table, or of the one that replaces this. Properties stay, but constraints do not. */
    public static Definition define(TableState table, TableDefinition definition) {
        return definition
                .adoption()
                .map(adoption -> new AdoptedDefinition(table, definition, adoption).define())
                .orElseGet(() -> draft(table, definition).definition());
    }

    /** As {@link #define}, whatever files the table adopts. */
    static Draft draft(TableState table, TableDefinition definition) {
        Draft draft = new Draft(table);
        if (table.definition().protocol().supports(Feature.CLUSTERING)) {
            throw draft.refusal("a clustered table cannot be replaced");
        }
        if (!definition.sortOrder().isEmpty()) {
            throw draft.refusal("the format has no write order");
        }
        Map<String, String> kept = new LinkedHashMap<>(draft.metadata().properties());
        kept.keySet()
                .removeIf(name ->
                        name.startsWith(Property.CONSTRAINT_PREFIX) || name.equals(Property.STATISTICS_COLUMNS.name()));
        JsonNode noColumns = new DeltaSchema(Schema.of(), Map.of(), false).toJson();
        draft.set(draft.metadata()
                .withPartitionColumns(List.of())
                .withSchema(noColumns)
                .withProperties(kept)
                .withDescription(definition.comment().orElse(null)));
        new PropertyChanges(draft).set(definition.properties());
        new SchemaEvolution(draft).define(definition.schema());
        draft.set(draft.metadata().withPartitionColumns(partitionColumns(definition, draft)));
        new ConstraintChanges(draft).define(definition.constraints());
        checkColumnNames(draft);
        return draft;
    }

    /** The properties that CREATE TABLE would need to give this definition. */
    public static Map<String, String> declaredProperties(Definition definition) {
        return PropertyChanges.declared(definition);
    }

    private static List<String> partitionColumns(TableDefinition definition, Draft draft) {
        List<String> names = new ArrayList<>();
        for (PartitionField field : definition.partitioning()) {
            Field column = SchemaChanges.resolve(definition.schema(), field.column());
            boolean isPlain = field.transform() == PartitionField.Transform.IDENTITY
                    && field.column().size() == 1
                    && !column.type().kind().isNested()
                    && column.type().kind() != TypeKind.VARIANT;
            if (!isPlain || names.contains(column.name())) {
                throw draft.refusal(
                        "it cannot be partitioned by " + field + ", only by distinct columns of primitive types");
            }
            names.add(column.name());
        }

        return names;
    }

    private static void checkColumnNames(Draft draft) {
        for (String name : draft.definition().schema().columns().names()) {
            if (draft.definition().hasChangeFeed() && CHANGE_FEED_COLUMNS.contains(name.toLowerCase(Locale.ROOT))) {
                throw draft.refusal("the change data feed reserves the column name '" + name + "'");
            }
        }
        if (draft.definition().partitionColumns().size()
                == draft.definition().schema().columns().size()) {
            throw draft.refusal("it needs a column that is not a partition column");
        }
    }

    /** Commits the changes on the newest version. They are worked out afresh whenever another commit wins. */
    public static void alter(TableState loaded, List<TableChange> changes) {
        // A log names its files by relative paths, and checkpoints keep it compact.
        List<TableChange> effective = changes.stream()
                .filter(change ->
                        !(change instanceof TableChange.Relocate || change instanceof TableChange.CompactMetadata))
                .toList();
        if (!effective.isEmpty()) {
            new CommitLoop(loaded.environment()).commit(loaded.name(), () -> attempt(loaded.refresh(), effective));
        }
    }

    private static Attempt attempt(TableState table, List<TableChange> changes) {
        Draft draft = new Draft(table);
        CommitBuilder commit = new CommitBuilder(table);
        changes.forEach(change -> apply(change, draft, commit));
        checkColumnNames(draft);
        if (draft.definition().tracksRows()
                && !table.definition().tracksRows()
                && !(changes.get(0) instanceof TableChange.Restore)) {
            // Files that are added again get row ids.
            draft.snapshot().files().stream()
                    .filter(file -> file.action().baseRowId() == null)
                    .forEach(file -> commit.add(file.addedAgain(false)));
        }
        commit.redefine(draft.definition());
        return commit.isEmpty() ? Attempt.nothing() : commit.attempt(operation(changes.get(0)));
    }

    private static void apply(TableChange change, Draft draft, CommitBuilder commit) {
        if (change instanceof TableChange.ColumnChange column) {
            new SchemaEvolution(draft).apply(column);
        } else if (change instanceof TableChange.SetProperties set) {
            new PropertyChanges(draft).set(set.properties());
        } else if (change instanceof TableChange.UnsetProperties unset) {
            new PropertyChanges(draft).unset(unset.names());
        } else if (change instanceof TableChange.AddCheck add) {
            new ConstraintChanges(draft).add(add.check());
            add.verifier().accept(draft.snapshot());
        } else if (change instanceof TableChange.DropCheck drop) {
            new ConstraintChanges(draft).drop(drop);
        } else if (change instanceof TableChange.SetComment comment) {
            draft.set(draft.metadata().withDescription(comment.comment()));
        } else if (change instanceof TableChange.Restore restore) {
            Restoration.restore(restore.version(), draft, commit);
        } else if (change instanceof TableChange.AddPartitionField
                || change instanceof TableChange.DropPartitionField) {
            throw draft.refusal("its partitioning can be changed only by CREATE OR REPLACE TABLE");
        } else if (change instanceof TableChange.SetSortOrder) {
            throw draft.refusal("the format has no write order");
        } else {
            throw draft.refusal("the format has no branches or tags");
        }
    }

    private static String operation(TableChange change) {
        if (change instanceof TableChange.Restore) {
            return "RESTORE";
        }
        if (change instanceof TableChange.AddCheck) {
            return "ADD CONSTRAINT";
        }
        if (change instanceof TableChange.DropCheck) {
            return "DROP CONSTRAINT";
        }
        if (change instanceof TableChange.AddColumn) {
            return "ADD COLUMNS";
        }
        if (change instanceof TableChange.DropColumn) {
            return "DROP COLUMNS";
        }
        if (change instanceof TableChange.RenameColumn) {
            return "RENAME COLUMN";
        }
        if (change instanceof TableChange.ColumnChange) {
            return "CHANGE COLUMN";
        }
        return change instanceof TableChange.UnsetProperties ? "UNSET TBLPROPERTIES" : "SET TBLPROPERTIES";
    }
}
