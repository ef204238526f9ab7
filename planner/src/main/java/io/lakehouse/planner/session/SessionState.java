package io.lakehouse.planner.session;

import io.lakehouse.planner.catalog.Namespace;
import io.lakehouse.planner.option.Option;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.syntax.SessionControl;
import io.lakehouse.planner.transaction.KnownBranches;
import io.lakehouse.planner.transaction.ReadPoint;
import io.lakehouse.planner.transaction.Transaction;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.write.Isolation;
import java.util.Locale;

/**
 * A session's settings and its transaction. Any thread may read them; whoever changes them or uses the transaction
 * holds the session's lock.
 */
final class SessionState {
    private final Catalog catalog;
    private final KnownBranches branches;
    private final Settings initialSettings;
    private volatile Settings settings;
    private volatile boolean autoCommit = true;
    private volatile boolean readOnlySwitch;
    private volatile boolean begun;
    private boolean begunReadOnly;
    private Transaction transaction;

    SessionState(Catalog catalog, Settings settings) {
        this.catalog = catalog;
        this.initialSettings = withStoredSchemaName(settings, catalog);
        this.settings = initialSettings;
        this.branches = new KnownBranches(catalog);
        this.transaction = new Transaction(catalog, branches);
    }

    /** Clients compare the session's schema with those that are listed. It need not exist yet. */
    private static Settings withStoredSchemaName(Settings settings, Catalog catalog) {
        String typed = settings.get(Options.SCHEMA);
        if (typed.equals(Catalog.DEFAULT_SCHEMA)) {
            return settings;
        }
        return settings.with(Options.SCHEMA, catalog.findSchema(typed).orElse(typed));
    }

    Settings settings() {
        return settings;
    }

    void set(Option<?> option, String text) {
        requireSettable(option);
        Settings changed = settings.with(option, text);
        if (option.equals(Options.SCHEMA)) {
            changed = settings.with(option, new Namespace(catalog, text).schema(text));
        }
        adopt(changed);
    }

    /** Goes back to the value that the connection was opened with. */
    void reset(Option<?> option) {
        requireSettable(option);
        adopt(settings.with(option, initialSettings.text(option)));
    }

    void resetAll() {
        adopt(initialSettings);
    }

    private void requireSettable(Option<?> option) {
        if (option.scope() == Option.Scope.CONNECTION) {
            throw new LakehouseException(
                    ErrorCode.INVALID_OPTION, "Option '" + option.name() + "' can be given only when connecting");
        }
        if (option.equals(Options.TEMP_DIRECTORY) && !settings.get(Options.EXTERNAL_ACCESS)) {
            throw new LakehouseException(
                    ErrorCode.ACCESS_DENIED,
                    "With external_access=false, option '" + option.name() + "' can be given only when connecting");
        }
    }

    private void adopt(Settings changed) {
        if (!ReadPoint.of(changed).equals(ReadPoint.of(settings))) {
            transaction.requireNothingPending("The branch or time that the session reads cannot change");
            transaction.close();
        }
        settings = changed;
    }

    boolean autoCommit() {
        return autoCommit;
    }

    void setAutoCommit(boolean on) {
        if (on && !autoCommit) {
            commit();
        }
        autoCommit = on;
    }

    boolean inTransaction() {
        return begun || !autoCommit;
    }

    /** The open transaction, or else the one that the next statement has to itself. */
    Transaction transaction() {
        return transaction;
    }

    void begin(SessionControl.Begin begin) {
        if (begun) {
            throw new LakehouseException(ErrorCode.TRANSACTION_STATE, "A transaction is already open");
        }
        transaction.requireNothingPending("A transaction cannot begin");
        rollback();
        if (begin.isolation() != null) {
            transaction.setIsolation(toIsolation(begin.isolation()));
        }
        begunReadOnly = begin.readOnly();
        begun = true;
    }

    /** For the open transaction, or with none for the session. */
    void setIsolation(SessionControl.Isolation level) {
        if (inTransaction()) {
            transaction.setIsolation(toIsolation(level));
        } else {
            set(Options.ISOLATION, toIsolation(level).name().toLowerCase(Locale.ROOT));
        }
    }

    /** Snapshot isolation gives all that the standard's weaker levels promise. */
    private static Isolation toIsolation(SessionControl.Isolation level) {
        return level == SessionControl.Isolation.SERIALIZABLE ? Isolation.SERIALIZABLE : Isolation.SNAPSHOT;
    }

    void commit() {
        try (Transaction ending = detach()) {
            ending.commit();
        }
    }

    void rollback() {
        detach().close();
    }

    private Transaction detach() {
        Transaction ending = transaction;
        transaction = new Transaction(catalog, branches);
        begun = false;
        begunReadOnly = false;
        return ending;
    }

    boolean readOnly() {
        return readOnlySwitch || settings.get(Options.READ_ONLY);
    }

    void setReadOnly(boolean readOnly) {
        readOnlySwitch = readOnly;
    }

    void requireWritable() {
        if (readOnly()) {
            throw refusal("the connection is read-only");
        }
        if (begunReadOnly) {
            throw refusal("the transaction is READ ONLY");
        }
        if (settings.get(Options.AS_OF).isPresent()) {
            throw refusal("as_of makes the session read the past");
        }
    }

    private static LakehouseException refusal(String reason) {
        return new LakehouseException(ErrorCode.READ_ONLY, "The statement would write, and " + reason);
    }
}
