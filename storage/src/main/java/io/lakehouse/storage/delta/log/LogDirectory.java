package io.lakehouse.storage.delta.log;

import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.table.TablePlace;
import java.util.List;
import java.util.Locale;

/** Names and reads the files of one table's {@code _delta_log}. */
public record LogDirectory(TablePlace table) {
    public static final String NAME = "_delta_log";

    public ObjectStore store() {
        return table.store();
    }

    public String location() {
        return Locations.child(table.location(), NAME);
    }

    public String commitFile(long version) {
        return versioned(version, ".json");
    }

    String checkpointFile(long version) {
        return versioned(version, ".checkpoint.parquet");
    }

    String hintFile() {
        return Locations.child(location(), "_last_checkpoint");
    }

    String sidecarDirectory() {
        return Locations.child(location(), "_sidecars");
    }

    public boolean hasVersions() {
        return store().isDirectory(location())
                && (store().stat(commitFile(0)).isPresent() || list().newestVersion() >= 0);
    }

    public LogListing list() {
        return new LogListing(store().list(location()).files());
    }

    /** The first few files from those of a version on. */
    List<StoredObject> listFrom(long version, int limit) {
        return store().listAfter(location(), Locations.name(versioned(version, "")), limit)
                .files();
    }

    public List<Action> readCommit(long version) {
        return readJson(commitFile(version));
    }

    List<Action> readJson(String file) {
        return parse(file, store().readAll(file));
    }

    static List<Action> parse(String file, byte[] content) {
        try {
            return Action.parseAll(content);
        } catch (LakehouseException e) {
            throw e.at(file);
        }
    }

    private String versioned(long version, String suffix) {
        return Locations.child(location(), String.format(Locale.ROOT, "%020d%s", version, suffix));
    }
}
