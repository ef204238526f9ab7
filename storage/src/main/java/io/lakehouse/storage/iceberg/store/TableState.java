package io.lakehouse.storage.iceberg.store;

import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.deletes.DeleteReader;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.location.TableFiles;
import io.lakehouse.storage.iceberg.manifest.Manifests;
import io.lakehouse.storage.iceberg.metadata.MetadataBuilder;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.Requirement;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.table.TablePlace;
import java.util.List;
import java.util.stream.Stream;

/** One version of one table, with the means to read its files and to commit the next. Immutable. */
public record TableState(
        TablePlace place,
        MetadataStore metadataStore,
        Environment environment,
        StoredMetadata stored,
        TableFiles files) {
    public static TableState of(
            TablePlace place, MetadataStore metadataStore, Environment environment, StoredMetadata stored) {
        TableFiles files = new TableFiles(
                place.store(), place.location(), stored.metadata().location());
        return new TableState(place, metadataStore, environment, stored, files);
    }

    public String name() {
        return place.name();
    }

    public TableMetadata metadata() {
        return stored.metadata();
    }

    /** The newest version. Fails with {@code COMMIT_CONFLICT} if this table is no longer there. */
    public TableState refresh() {
        StoredMetadata newest = metadataStore.load().orElseThrow(() -> conflict("dropped or renamed it"));
        if (!new Requirement.SameTable(metadata().uuid()).holdsFor(newest.metadata())) {
            throw conflict("put another table in its place");
        }
        return of(place, metadataStore, environment, newest);
    }

    /** The table as it would be after updates that are not committed yet. Only for reading and planning. */
    public TableState with(List<MetadataUpdate> updates) {
        TableMetadata updated =
                new MetadataBuilder(metadata(), 0).apply(updates).build();
        return of(
                place, metadataStore, environment, new StoredMetadata(updated, stored.file(), stored.readOnlyReason()));
    }

    public void checkWritable() {
        checkNotOwnedElsewhere();
        if (files.hasMoved()) {
            throw readOnly("it was moved or copied from " + metadata().location() + "; run ALTER TABLE " + name()
                    + " RELOCATE to make it writable here");
        }
    }

    public void checkNotOwnedElsewhere() {
        if (stored.readOnlyReason() != null) {
            throw readOnly(stored.readOnlyReason());
        }
    }

    public LakehouseException readOnly(String reason) {
        return new LakehouseException(ErrorCode.READ_ONLY, "Table " + name() + " is read-only: " + reason);
    }

    public LakehouseException conflict(String whatAnotherDid) {
        return new LakehouseException(
                ErrorCode.COMMIT_CONFLICT,
                "Could not commit to " + name() + ": a concurrent transaction " + whatAnotherDid);
    }

    public Manifests manifests(TableSchema schema) {
        return new Manifests(files, metadata().definitions(), schema);
    }

    public DeleteReader deleteReader(TableSchema schema) {
        return new DeleteReader(files, metadata().definitions(), schema);
    }

    public OutputFiles newOutputFiles() {
        return new OutputFiles(place.store(), metadata(), environment);
    }

    /** An attempt to commit updates on this version. If it certainly fails, the files written for it are deleted. */
    public Attempt attempt(List<MetadataUpdate> updates, OutputFiles written) {
        return new AttemptWithFiles(metadataStore.attempt(new Commit(stored, updates)), List.of(written));
    }

    private record AttemptWithFiles(Attempt attempt, List<OutputFiles> written) implements Attempt {
        @Override
        public boolean publish() {
            return attempt.publish();
        }

        @Override
        public Outcome resolve() {
            return attempt.resolve();
        }

        @Override
        public Attempt and(Attempt other) {
            AttemptWithFiles second = (AttemptWithFiles) other;
            return new AttemptWithFiles(
                    attempt.and(second.attempt()),
                    Stream.concat(written.stream(), second.written().stream()).toList());
        }

        @Override
        public void afterCommit() {
            attempt.afterCommit();
        }

        @Override
        public void discard() {
            written.forEach(OutputFiles::discard);
            attempt.discard();
        }
    }
}
