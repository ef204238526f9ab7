package io.lakehouse.storage.iceberg.expire;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.manifest.ManifestFile;
import io.lakehouse.storage.iceberg.manifest.Manifests;
import io.lakehouse.storage.iceberg.metadata.SnapshotEntry;
import io.lakehouse.storage.iceberg.store.TableState;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Walks the files that snapshots need, as the metadata spells them. A manifest is read once, however many share it. */
public final class SnapshotFiles {
    private final TableState table;
    private final Set<String> visitedManifests = new HashSet<>();

    public SnapshotFiles(TableState table) {
        this.table = table;
    }

    /** A Puffin file is needed while any vector in it is live. A manifest's deleted entries need nothing. */
    void visit(SnapshotEntry snapshot, Consumer<String> action) {
        if (snapshot.manifestList() != null) {
            action.accept(snapshot.manifestList());
        }
        Manifests manifests =
                table.manifests(table.metadata().schemaOf(snapshot)).withoutRemembering();
        for (ManifestFile manifest : manifests.of(snapshot)) {
            if (visitedManifests.add(manifest.path())) {
                action.accept(manifest.path());
                manifests
                        .liveEntries(manifest)
                        .forEach(entry -> action.accept(entry.file().path()));
            }
        }
    }

    /** Stops without an error at a manifest or list that is missing. */
    public void visitWhatRemains(SnapshotEntry snapshot, Consumer<String> action) {
        try {
            visit(snapshot, action);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
        }
    }
}
