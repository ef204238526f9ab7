package io.lakehouse.storage.delta.write;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.adoption.AdoptedFile;
import io.lakehouse.storage.adoption.Adoption;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.log.CommitBuilder;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.scan.DeltaFile;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fills the commit that gives a table existing files in place of its own, with their deleted rows as vectors. */
final class AdoptionCommit {
    private final DeltaSnapshot defined;
    private final Adoption adoption;
    private final DeltaLayout layout;
    private final FileStatistics statistics;

    /** For each partition column of the table, the source's partition field. */
    private final List<PartitionField> partitioning;

    /** The snapshot is empty, and has the definition that was made for the files. */
    AdoptionCommit(DeltaSnapshot defined, Adoption adoption) {
        this.defined = defined;
        this.adoption = adoption;
        layout = new DeltaLayout(defined, defined.table().place().location());
        statistics = new FileStatistics(defined);
        Schema columns = defined.schema();
        partitioning = adoption.source().partitioning().stream()
                .filter(field -> field.transform() == PartitionField.Transform.IDENTITY)
                .filter(field -> {
                    int index = columns.indexOf(field.column().get(0));
                    return index >= 0 && defined.isPartitionColumn(columns.field(index));
                })
                .toList();
    }

    /** Returns the name of the operation. */
    String fill(CommitBuilder commit, TableState table) {
        TablePlace place = table.place();
        Function<AdoptedFile, WrittenFile> describer =
                adoption.describer(defined.schema(), place.store(), place.location());
        Map<FileAction.Key, FileAction> replaced =
                new LinkedHashMap<>(table.state().files());
        VectorFile vectors = new VectorFile(place, table.environment().randomUuid());
        List<Action> additions = new ArrayList<>();
        for (AdoptedFile file : adoption.files()) {
            FileAction action = new FileAction(place.location(), describe(file, describer.apply(file)));
            if (file.deleted().isEmpty()) {
                // One commit may not both remove and add a file with the same vector.
                replaced.remove(action.key());
                additions.add(action.restated(Action.ADD, true));
            } else {
                additions.add(action.withVector(vectors.add(file.deleted()), file.rowCount()));
            }
        }
        if (adoption.hasDeletes()) {
            commit.own(vectors.write());
        }
        replaced.values().forEach(file -> commit.remove(file, true));
        additions.forEach(commit::add);
        commit.setParameter("source", adoption.source().name());
        return adoption.kind().name();
    }

    private ObjectNode describe(AdoptedFile file, WrittenFile described) {
        List<@Nullable Object> partition = new ArrayList<>();
        partitioning.forEach(field -> partition.add(file.partition().get(field)));
        boolean keepsStatistics = file.origin() instanceof DeltaFile own
                && own.action().rowCount().isPresent();
        return layout.describe(described, partition)
                .put("modificationTime", defined.table().environment().now().toEpochMilli())
                .put(
                        "stats",
                        keepsStatistics
                                ? ((DeltaFile) file.origin())
                                        .action()
                                        .statistics()
                                        .toString()
                                : statistics.of(described));
    }
}
