package io.lakehouse.storage.iceberg;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.commit.CommitLoop;
import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.store.VersionedDirectory;
import io.lakehouse.storage.iceberg.view.ViewMetadata;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.View;
import io.lakehouse.storage.table.ViewFormat;
import io.lakehouse.storage.type.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Views in a directory warehouse. Their numbered metadata files lie in {@code view-metadata/}, since other engines take
 * any directory with files in {@code metadata/} for a table.
 */
public final class IcebergViews implements ViewFormat {
    private static final String DIRECTORY = "view-metadata";

    private final Environment environment;

    public IcebergViews(Environment environment) {
        this.environment = environment;
    }

    @Override
    public boolean recognises(ObjectStore store, String location) {
        return versions(store, location).hasVersions();
    }

    @Override
    public View read(TablePlace place) {
        String file = newest(place);
        byte[] content = place.store().readAll(file);
        try {
            return ViewMetadata.current(ViewMetadata.parse(content));
        } catch (LakehouseException e) {
            throw e.at(file);
        }
    }

    @Override
    public void create(TablePlace place, View view) {
        new CommitLoop(environment).commit(place.name(), () -> {
            if (recognises(place.store(), place.location())) {
                throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "View " + place.name() + " already exists");
            }
            return attempt(place, null, ViewMetadata.empty(environment.randomUuid()), view);
        });
    }

    @Override
    public void replace(TablePlace place, View view) {
        new CommitLoop(environment).commit(place.name(), () -> {
            String base = newest(place);
            return attempt(place, base, ViewMetadata.parse(place.store().readAll(base)), view);
        });
    }

    private Attempt attempt(TablePlace place, @Nullable String base, ObjectNode json, View view) {
        ViewMetadata.addVersion(json, view, place.location(), environment.now().toEpochMilli());
        VersionedDirectory versions = versions(place.store(), place.location());
        return new NextFile(place.store(), versions, versions.next(base), new Bytes(Json.toBytes(json)));
    }

    private static String newest(TablePlace place) {
        return versions(place.store(), place.location())
                .newest()
                .orElseThrow(
                        () -> new LakehouseException(ErrorCode.TABLE_NOT_FOUND, "View " + place.name() + " not found"));
    }

    private static VersionedDirectory versions(ObjectStore store, String location) {
        return new VersionedDirectory(store, Locations.child(location, DIRECTORY));
    }

    /** A view's old files are never deleted, so whoever creates the next one has won. */
    private record NextFile(ObjectStore store, VersionedDirectory versions, String file, Bytes content)
            implements Attempt {
        @Override
        public boolean publish() {
            return store.putIfAbsent(file, content.array());
        }

        @Override
        public Outcome resolve() {
            return publish() || content.equals(new Bytes(store.readAll(file))) ? Outcome.COMMITTED : Outcome.LOST;
        }

        @Override
        public void afterCommit() {
            versions.writeHint(file);
        }
    }
}
