package io.lakehouse.storage.delta.log;

import io.lakehouse.storage.commit.Environment;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.table.Version;

/** One version of a table, with the means to reach others. */
public record TableState(LogDirectory log, Environment environment, LogState state) {

    public TablePlace place() {
        return log.table();
    }

    public String name() {
        return place().name();
    }

    public long version() {
        return state.version();
    }

    public Definition definition() {
        return state.definition();
    }

    public TableState with(LogState other) {
        return new TableState(log, environment, other);
    }

    public History history() {
        return new History(log, state);
    }

    /** The newest version. Fails with {@code COMMIT_CONFLICT} if the directory no longer holds this table. */
    public TableState refresh() {
        LogState newest;
        try {
            newest = new LogLoader(log).newest(state);
        } catch (LakehouseException e) {
            throw e.code() == ErrorCode.FILE_NOT_FOUND ? conflict("dropped or renamed the table") : e;
        }
        if (!newest.definition().metadata().id().equals(definition().metadata().id())) {
            throw conflict("dropped the table and created another");
        }
        return with(newest);
    }

    public TableState at(Version wanted) {
        long number = numberOf(wanted);
        if (number < 0 || number > version()) {
            throw notFound("version " + number + "; the newest is " + version());
        }
        return number == version() ? this : with(new LogLoader(log).at(number));
    }

    public void checkIsMain(String branch) {
        if (!branch.equals(Table.MAIN_BRANCH)) {
            throw notFound("branch or tag '" + branch + "': Delta tables have only numbered versions");
        }
    }

    public LakehouseException conflict(String what) {
        return new LakehouseException(
                ErrorCode.COMMIT_CONFLICT, "Could not commit to " + name() + ": a concurrent transaction " + what);
    }

    /** The number of a version, which may be one that the log does not hold. */
    public long numberOf(Version wanted) {
        if (wanted instanceof Version.AsOf asOf) {
            return history()
                    .versionAt(asOf.time())
                    .orElseThrow(() -> notFound("version as of " + asOf.time() + ": its history starts later"));
        }
        if (wanted instanceof Version.Named named) {
            if (named.name().matches("\\d{1,18}")) {
                return Long.parseLong(named.name());
            }
            checkIsMain(named.name());
            return version();
        }
        return ((Version.Id) wanted).id();
    }

    private LakehouseException notFound(String what) {
        return new LakehouseException(ErrorCode.VERSION_NOT_FOUND, "Table " + name() + " has no " + what);
    }
}
