package io.lakehouse.storage.delta.log;

import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.delta.action.Action;
import io.lakehouse.storage.delta.action.FileAction;
import io.lakehouse.storage.delta.action.Protocol;
import io.lakehouse.storage.delta.action.TableMetadata;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.TablePlace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reconciles actions, oldest first: the newest one for each file, application and domain wins. */
final class Replay {
    private final TablePlace table;
    private final Map<FileAction.Key, FileAction> files = new LinkedHashMap<>();
    private final Map<FileAction.Key, FileAction> tombstones = new LinkedHashMap<>();
    private final Map<String, Action> transactions = new LinkedHashMap<>();
    private final Map<String, Action> domains = new LinkedHashMap<>();
    private @Nullable Protocol protocol;
    private @Nullable TableMetadata metadata;
    private @Nullable Definition unchangedDefinition;

    /** The files that gave the protocol and the metadata. */
    private String protocolSource = "";

    private String metadataSource = "";

    Replay(TablePlace table) {
        this.table = table;
    }

    Replay(TablePlace table, LogState start) {
        this(table);
        files.putAll(start.files());
        tombstones.putAll(start.tombstones());
        transactions.putAll(start.transactions());
        domains.putAll(start.domains());
        protocol = start.definition().protocol();
        metadata = start.definition().metadata();
        unchangedDefinition = start.definition();
    }

    /** Applies the actions of one commit, compaction or checkpoint, whose order means nothing. */
    void apply(String source, List<Action> actions) {
        try {
            actions.stream()
                    .filter(action -> action.is(Action.REMOVE))
                    .forEach(action -> move(action, files, tombstones));
            actions.forEach(action -> applyUnlessRemoval(action, source));
        } catch (LakehouseException e) {
            throw e.at(source);
        }
    }

    private void applyUnlessRemoval(Action action, String source) {
        switch (action.kind()) {
            case Action.ADD -> move(action, tombstones, files);
            case Action.TRANSACTION -> transactions.put(Json.text(action.body(), "appId"), action);
            case Action.DOMAIN -> {
                String domain = Json.text(action.body(), "domain");
                if (action.body().path("removed").asBoolean()) {
                    domains.remove(domain);
                } else {
                    domains.put(domain, action);
                }
            }
            case Action.PROTOCOL -> {
                protocol = new Protocol(action.body());
                protocolSource = source;
                unchangedDefinition = null;
            }
            case Action.METADATA -> {
                metadata = new TableMetadata(action.body());
                metadataSource = source;
                unchangedDefinition = null;
            }
            default -> {
                // Other actions say nothing about the table's state, or the protocol would name their feature.
            }
        }
    }

    private void move(Action action, Map<FileAction.Key, FileAction> from, Map<FileAction.Key, FileAction> to) {
        FileAction file = new FileAction(table.location(), action.body());
        if (action.is(Action.ADD)) {
            Damage.check(file.size() >= 0, "a file has a negative size");
            file.vector().ifPresent(vector -> Damage.check(vector.cardinality() >= 0, "a cardinality is negative"));
        }
        FileAction.Key key = file.key();
        from.remove(key);
        to.put(key, file);
    }

    LogState finish(long version, Fingerprint source) {
        if (protocol == null || metadata == null) {
            throw Json.corrupt(
                    "The log of " + table.name() + " has no protocol or no metadata up to " + source.location());
        }
        Definition definition = unchangedDefinition != null ? unchangedDefinition : define(protocol, metadata);
        return new LogState(version, source, definition, files, tombstones, transactions, domains);
    }

    private Definition define(Protocol newProtocol, TableMetadata newMetadata) {
        try {
            return Definition.of(table.name(), newProtocol, newMetadata);
        } catch (LakehouseException e) {
            throw e.at(Stream.of(protocolSource, metadataSource)
                    .filter(source -> !source.isEmpty())
                    .distinct()
                    .collect(joining(" and ")));
        }
    }
}
