package io.lakehouse.planner.transaction;

import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.Version;
import java.time.Instant;
import java.util.Optional;

/** The version of every table that the {@code branch} and {@code as_of} options choose. */
public record ReadPoint(Optional<String> branch, Optional<Instant> time) {
    public static ReadPoint of(Settings settings) {
        return new ReadPoint(
                settings.get(Options.BRANCH).filter(name -> !name.equals(Table.MAIN_BRANCH)),
                settings.get(Options.AS_OF).map(time -> time.toInstant(settings.zone())));
    }

    /** The branch that writes go to. */
    public String branchName() {
        return branch.orElse(Table.MAIN_BRANCH);
    }

    /** Refuses a statement that acts on the main branch whatever the options say, when they say otherwise. */
    public void requireMainBranch(String statement) {
        if (branch.isPresent()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    statement + " changes the main branch, and the session is on branch '" + branch.get()
                            + "'. RESET branch first");
        }
    }

    /** The chosen version of a table; empty for the current one of its main branch. */
    public Optional<Version> version(Table table) {
        if (time.isPresent()) {
            return Optional.of(new Version.AsOf(time.get()));
        }
        return branch.<Version>map(Version.Named::new).filter(version -> exists(table, version));
    }

    public Snapshot snapshot(Table table) {
        return version(table).map(table::snapshot).orElseGet(table::snapshot);
    }

    private static boolean exists(Table table, Version version) {
        try {
            table.snapshot(version);
            return true;
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.VERSION_NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }
}
