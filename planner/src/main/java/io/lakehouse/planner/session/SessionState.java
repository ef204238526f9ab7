package io.lakehouse.planner.session;

import io.lakehouse.planner.catalog.Attachment;
import io.lakehouse.planner.catalog.Attachments;
import io.lakehouse.planner.catalog.Transactions;
import io.lakehouse.planner.catalog.Warehouse;
import io.lakehouse.planner.option.Option;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.syntax.SessionControl;
import io.lakehouse.planner.transaction.ReadPoint;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.write.Isolation;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * A session's settings, its catalogs and its transaction. Any thread may read them; whoever changes them or uses the
 * transaction holds the session's lock.
 */
final class SessionState {
    private final Attachment connected;
    private final Settings initialSettings;
    private final Set<Transactions> apart = new HashSet<>();
    private volatile Settings settings;
    private volatile Attachments attachments;
    private volatile boolean autoCommit = true;
    private volatile boolean readOnlySwitch;
    private volatile boolean begun;
    private boolean begunReadOnly;
    private Transactions transaction = new Transactions();

    SessionState(Warehouse warehouse, Settings settings) {
        this.connected = new Attachment(Attachment.CONNECTED, warehouse, settings);
        this.initialSettings = settings.with(Options.SCHEMA, connected.defaultSchema());
        this.settings = initialSettings;
        this.attachments = new Attachments(List.of(connected), connected, connected.defaultSchema());
    }

    Settings settings() {
        return settings;
    }

    void set(Option<?> option, String text) {
        requireSettable(option);
        Settings changed = settings.with(option, text);
        if (option.equals(Options.SCHEMA)) {
            enterSchema(attachments.current(), text);
        } else {
            adopt(changed);
        }
    }

    /** Goes back to the value that the connection, or for the schema the current catalog, was opened with. */
    void reset(Option<?> option) {
        requireSettable(option);
        if (option.equals(Options.SCHEMA)) {
            enter(attachments.current(), attachments.current().defaultSchema());
        } else {
            adopt(settings.with(option, initialSettings.text(option)));
        }
    }

    void resetAll() {
        adopt(initialSettings);
        enter(connected, connected.defaultSchema());
    }

    Attachments attachments() {
        return attachments;
    }

    /** A lone name means a schema of the current catalog if there is one, and else a catalog. */
    void use(QualifiedName name) {
        Attachment catalog = attachments.ofSchema(name);
        boolean namesCatalog = name.qualifier().isEmpty()
                && attachments.find(name.last()).isPresent()
                && catalog.catalog().findSchema(name.last()).isEmpty();
        if (namesCatalog) {
            useCatalog(name.last());
        } else {
            enterSchema(catalog, attachments.namespace(catalog).schemaPart(name));
        }
    }

    /** Keeps the schema if the catalog is the current one. */
    void useCatalog(String name) {
        Attachment catalog = attachments.named(name);
        if (!catalog.equals(attachments.current())) {
            enter(catalog, catalog.defaultSchema());
        }
    }

    private void enterSchema(Attachment catalog, String typed) {
        enter(catalog, attachments.namespace(catalog).schema(typed));
    }

    private void enter(Attachment catalog, String schema) {
        settings = settings.with(Options.SCHEMA, schema);
        attachments = attachments.within(catalog, schema);
    }

    void attach(String url, String name) {
        if (attachments.find(name).isPresent()) {
            throw new LakehouseException(
                    ErrorCode.ALREADY_EXISTS, "This connection already has a catalog '" + name + "'");
        }
        attachments = attachments.with(AttachedUrls.open(url, name, settings));
    }

    void detach(String name) {
        Attachment catalog = attachments.named(name);
        if (catalog.isConnected() || catalog.equals(attachments.current())) {
            String reason =
                    catalog.isConnected() ? "the connection was opened on it" : "it is in use. USE another first";
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT, "Catalog '" + catalog.name() + "' cannot be detached: " + reason);
        }
        transaction.leave(catalog);
        attachments = attachments.without(catalog);
        catalog.warehouse().close();
    }

    /** Rolls back, and closes the warehouses that were attached. */
    void close() {
        try {
            rollback();
            List.copyOf(apart).forEach(this::endApart);
        } finally {
            attachments.all().stream()
                    .filter(catalog -> !catalog.isConnected())
                    .forEach(catalog -> catalog.warehouse().close());
        }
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
    Transactions transaction() {
        return transaction;
    }

    /** A transaction beside the session's own, which ends with the session at the latest. */
    Transactions beginApart() {
        Transactions other = new Transactions();
        apart.add(other);
        return other;
    }

    /** Does nothing unless it came from {@link #beginApart} and has not been ended. */
    void endApart(Transactions ending) {
        if (apart.remove(ending)) {
            ending.close();
        }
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
        try (Transactions ending = endTransaction()) {
            ending.commit();
        }
    }

    void rollback() {
        endTransaction().close();
    }

    private Transactions endTransaction() {
        Transactions ending = transaction;
        transaction = new Transactions();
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

    void requireWritable(Attachment target) {
        requireNotReadOnly();
        if (target.readOnly()) {
            throw refusal("catalog '" + target.name() + "' is attached with read_only=true");
        }
        if (begunReadOnly) {
            throw refusal("the transaction is READ ONLY");
        }
        if (settings.get(Options.AS_OF).isPresent()) {
            throw refusal("as_of makes the session read the past");
        }
    }

    void requireNotReadOnly() {
        if (readOnly()) {
            throw refusal("the connection is read-only");
        }
    }

    private static LakehouseException refusal(String reason) {
        return new LakehouseException(ErrorCode.READ_ONLY, "The statement would write, and " + reason);
    }
}
