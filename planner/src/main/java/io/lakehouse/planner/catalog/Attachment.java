package io.lakehouse.planner.catalog;

import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.transaction.KnownBranches;
import io.lakehouse.storage.catalog.Catalog;

/** A warehouse under the name by which one session knows it, which is the first part of a three-part name. */
public final class Attachment {
    /** The name of the warehouse that a session was opened on. */
    public static final String CONNECTED = "lakehouse";

    private final String name;
    private final Warehouse warehouse;
    private final KnownBranches branches;
    private final String defaultSchema;
    private final boolean readOnly;
    private final boolean confined;

    /** Takes the default schema and whether it may be written from the settings of the warehouse's URL. */
    public Attachment(String name, Warehouse warehouse, Settings settings) {
        this.name = name;
        this.warehouse = warehouse;
        this.branches = new KnownBranches(warehouse.catalog());
        this.defaultSchema = storedSchemaName(settings.get(Options.SCHEMA), warehouse.catalog());
        this.readOnly = settings.get(Options.READ_ONLY);
        this.confined = !settings.get(Options.EXTERNAL_ACCESS);
    }

    /** Clients compare the session's schema with those that are listed. It need not exist yet. */
    private static String storedSchemaName(String typed, Catalog catalog) {
        return typed.equals(Catalog.DEFAULT_SCHEMA)
                ? typed
                : catalog.findSchema(typed).orElse(typed);
    }

    public String name() {
        return name;
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    public Catalog catalog() {
        return warehouse.catalog();
    }

    /** The schema in which a session starts when it turns to this catalog. */
    public String defaultSchema() {
        return defaultSchema;
    }

    public boolean readOnly() {
        return readOnly;
    }

    /** Whether its tables may name only files of its own. */
    boolean confined() {
        return confined;
    }

    /** Whether the session was opened on it. */
    public boolean isConnected() {
        return name.equals(CONNECTED);
    }

    KnownBranches branches() {
        return branches;
    }
}
