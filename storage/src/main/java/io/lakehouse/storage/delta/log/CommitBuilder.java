package io.lakehouse.storage.delta.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.commit.Attempt;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.action.JsonLines;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.action.TableMetadata;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gathers the actions of the commit that follows one version, and adds what the table's features ask of every commit.
 */
public final class CommitBuilder {
    private static final String ROW_TRACKING_DOMAIN = "delta.rowTracking";
    private static final String HIGH_WATER_MARK = "rowIdHighWaterMark";

    private final TableState base;
    private final Instant now;
    private final List<Action> files = new ArrayList<>();
    private final List<String> ownFiles = new ArrayList<>();
    private final ObjectNode parameters = Json.object();
    private Definition definition;
    private boolean isBlindAppend;

    public CommitBuilder(TableState base) {
        base.definition().protocol().checkWritable(base.name());
        this.base = base;
        this.now = base.environment().now();
        this.definition = base.definition();
    }

    public void redefine(Definition replacement) {
        definition = replacement;
    }

    /** Takes over an action on a file. */
    public void add(Action action) {
        files.add(action);
    }

    public void remove(FileAction file, boolean changesData) {
        if (changesData && base.definition().isAppendOnly()) {
            throw appendOnly(base.name());
        }
        files.add(file.removal(now, changesData));
    }

    /** Names a file that is to be deleted if this commit does not happen. */
    public void own(String location) {
        ownFiles.add(location);
    }

    public void setParameter(String name, String value) {
        parameters.put(name, value);
    }

    public void markBlindAppend() {
        isBlindAppend = true;
    }

    public boolean isEmpty() {
        return files.isEmpty() && definition.isEquivalent(base.definition());
    }

    public static LakehouseException appendOnly(String table) {
        return new LakehouseException(
                ErrorCode.READ_ONLY,
                "Rows of " + table + " cannot be changed or deleted while its property '" + Property.APPEND_ONLY.name()
                        + "' is true");
    }

    /** Deletes the files that were named to {@link #own}, after a failure that the caller goes on to throw. */
    public void discard(RuntimeException failure) {
        try {
            ownFiles.forEach(base.log().store()::delete);
        } catch (LakehouseException e) {
            failure.addSuppressed(e);
        }
    }

    public Attempt attempt(String operation) {
        ObjectNode info = commitInfo(operation);
        TableMetadata metadata = definition.metadata();
        if (definition.hasCommitTimestamps()) {
            long timestamp = Math.max(now.toEpochMilli(), previousTimeMillis() + 1);
            info = Json.object().put(History.COMMIT_TIMESTAMP, timestamp).setAll(info);
            metadata = withEnablement(metadata, timestamp);
        }
        List<Action> actions = new ArrayList<>(List.of(new Action(Action.COMMIT_INFO, info)));
        boolean isFirst = !base.state().exists();
        if (isFirst || !definition.protocol().isEquivalent(base.definition().protocol())) {
            actions.add(new Action(Action.PROTOCOL, definition.protocol().json()));
        }
        if (isFirst || !metadata.isEquivalent(base.definition().metadata())) {
            actions.add(new Action(Action.METADATA, metadata.json()));
        }
        if (definition.protocol().supports(Feature.ROW_TRACKING) && !definition.get(Property.ROW_TRACKING_SUSPENDED)) {
            assignRowIds().ifPresent(actions::add);
        }
        actions.addAll(files);
        return new LogAttempt(base, actions, ownFiles);
    }

    private ObjectNode commitInfo(String operation) {
        ObjectNode info = Json.object()
                .put("timestamp", now.toEpochMilli())
                .put("txnId", base.environment().randomUuid().toString())
                .put("operation", operation)
                .put("isBlindAppend", isBlindAppend)
                .put("engineInfo", "Lakehouse");
        info.set("operationParameters", parameters);
        if (base.state().exists()) {
            info.put("readVersion", base.version());
        }
        if (definition.tracksRows()) {
            info.putObject("tags").put("delta.rowTracking.preserved", "true");
        }
        return info;
    }

    private long previousTimeMillis() {
        if (base.log()
                        .store()
                        .stat(base.log().commitFile(Math.max(0, base.version())))
                        .isEmpty()
                || !base.state().exists()) {
            return 0;
        }
        return base.definition().hasCommitTimestamps()
                ? History.commitTimestamp(base.log(), base.version())
                : base.history().timeOf(base.version()).toEpochMilli();
    }

    private TableMetadata withEnablement(TableMetadata metadata, long timestamp) {
        if (!base.state().exists() || base.definition().hasCommitTimestamps()) {
            return metadata;
        }
        Map<String, String> properties = new LinkedHashMap<>(metadata.properties());
        properties.put(Property.TIMESTAMPS_SINCE_VERSION.name(), Long.toString(base.version() + 1));
        properties.put(Property.TIMESTAMPS_SINCE_TIME.name(), Long.toString(timestamp));
        return metadata.withProperties(properties);
    }

    /** Numbers the rows of the added files that have no ids yet, and gives the new high-water mark. */
    private Optional<Action> assignRowIds() {
        Action domain = base.state().domains().get(ROW_TRACKING_DOMAIN);
        long before = domain == null
                ? -1
                : Json.int64(JsonLines.parseEmbedded(Json.text(domain.body(), "configuration")), HIGH_WATER_MARK);
        long highest = before;
        for (Action action : files) {
            if (action.is(Action.ADD) && !action.body().hasNonNull("baseRowId")) {
                FileAction file = new FileAction(base.place().location(), action.body());
                action.body().put("baseRowId", highest + 1).put("defaultRowCommitVersion", base.version() + 1);
                highest += file.rowCount()
                        .orElseThrow(() -> new LakehouseException(
                                ErrorCode.UNSUPPORTED,
                                "The rows of " + file.location()
                                        + " cannot be given ids, since it has no statistics; run OPTIMIZE first"));
            }
        }
        ObjectNode mark = Json.object()
                .put("domain", ROW_TRACKING_DOMAIN)
                .put(
                        "configuration",
                        Json.object().put(HIGH_WATER_MARK, highest).toString())
                .put("removed", false);
        return highest == before ? Optional.empty() : Optional.of(new Action(Action.DOMAIN, mark));
    }
}
