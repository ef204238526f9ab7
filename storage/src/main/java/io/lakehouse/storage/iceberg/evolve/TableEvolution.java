package io.lakehouse.storage.iceberg.evolve;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.schema.NameMapping;
import io.lakehouse.storage.iceberg.store.TableState;
import io.lakehouse.storage.iceberg.write.WriteProperties;
import io.lakehouse.storage.table.TableChange;
import io.lakehouse.storage.table.TableDefinition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Translates definitions and changes into updates of a table's metadata. */
public final class TableEvolution {
    private TableEvolution() {}

    /** The format version of a new table. */
    public static int formatVersionOf(TableDefinition definition) {
        return PropertyChanges.formatVersion(definition.properties())
                .orElse(definition
                        .adoption()
                        .flatMap(AdoptedDefinition::formatVersion)
                        .orElse(TableMetadata.HIGHEST_FORMAT_VERSION));
    }

    /** The updates that give a new table its definition, or an existing one another. Other properties stay. */
    public static List<MetadataUpdate> define(TableState table, TableDefinition definition) {
        Draft draft = new Draft(table);
        PropertyChanges properties = new PropertyChanges(draft);
        properties.setComment(definition.comment().orElse(null));
        Optional<AdoptedDefinition> adopted = definition.adoption().map(files -> new AdoptedDefinition(draft, files));
        adopted.ifPresent(AdoptedDefinition::inheritProperties);
        properties.set(definition.properties());
        properties.defaultToMergeOnRead();
        if (table.stored().file() == null) {
            properties.defaultToDeletingOldMetadata();
        }
        adopted.ifPresentOrElse(
                AdoptedDefinition::define, () -> new SchemaEvolution(draft).define(definition.schema()));
        LayoutEvolution layout = new LayoutEvolution(draft);
        adopted.ifPresent(files -> files.earlierPartitionings().forEach(layout::define));
        layout.define(definition.partitioning());
        layout.setSortOrder(definition.sortOrder());
        WriteProperties.check(draft.metadata());
        return draft.updates();
    }

    /** The properties of the definition that would give a table with this metadata. */
    public static Map<String, String> declaredProperties(TableMetadata metadata) {
        Map<String, String> declared = new LinkedHashMap<>(metadata.visibleProperties());
        declared.remove(TableProperties.COMMENT);
        declared.remove(NameMapping.PROPERTY);
        if (declared.remove(TableProperties.CLONED_FROM) != null) {
            declared.remove(TableProperties.GARBAGE_COLLECTION.key());
        }
        return declared;
    }

    /** Commits the changes on the newest version. They are worked out afresh whenever another commit wins. */
    public static void alter(TableState loaded, List<TableChange> changes) {
        new CommitLoop(loaded.environment()).commit(loaded.name(), () -> {
            TableState table = loaded.refresh();
            OutputFiles files = Relocation.outputFiles(table);
            return files.discardingOnFailure(() -> {
                Draft draft = new Draft(table);
                changes.forEach(change -> apply(change, draft, files));
                return draft.updates().isEmpty() ? Attempt.nothing() : table.attempt(draft.updates(), files);
            });
        });
    }

    private static void apply(TableChange change, Draft draft, OutputFiles files) {
        if (change instanceof TableChange.Relocate) {
            if (draft.table().files().hasMoved()) {
                draft.table().checkNotOwnedElsewhere();
                draft.add(new Relocation(draft.table(), files).rewrite());
            }
            return;
        }
        draft.table().checkWritable();
        if (change instanceof TableChange.ColumnChange column) {
            new SchemaEvolution(draft).apply(column);
        } else if (change instanceof TableChange.AddPartitionField add) {
            new LayoutEvolution(draft).addPartitionField(add.field(), add.name());
        } else if (change instanceof TableChange.DropPartitionField drop) {
            new LayoutEvolution(draft).dropPartitionField(drop.field());
        } else if (change instanceof TableChange.SetSortOrder order) {
            new LayoutEvolution(draft).setSortOrder(order.fields());
        } else if (change instanceof TableChange.SetProperties set) {
            new PropertyChanges(draft).set(set.properties());
            WriteProperties.check(draft.metadata());
        } else if (change instanceof TableChange.UnsetProperties unset) {
            new PropertyChanges(draft).unset(unset.names());
        } else if (change instanceof TableChange.SetComment comment) {
            new PropertyChanges(draft).setComment(comment.comment());
        } else {
            applyToRefs(change, new RefChanges(draft, files));
        }
    }

    private static void applyToRefs(TableChange change, RefChanges refs) {
        if (change instanceof TableChange.CreateRef create) {
            refs.create(create);
        } else if (change instanceof TableChange.DropRef drop) {
            refs.drop(drop);
        } else if (change instanceof TableChange.FastForward forward) {
            refs.fastForward(forward);
        } else if (change instanceof TableChange.Restore restore) {
            refs.restore(restore.version());
        } else if (change instanceof TableChange.CompactMetadata compact) {
            refs.compactMetadata(compact.branch());
        } else {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "Iceberg tables cannot take the change " + change);
        }
    }
}
