package io.lakehouse.storage.delta.evolve;

import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.action.Protocol;
import io.lakehouse.storage.delta.action.TableMetadata;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.log.LogState;
import io.lakehouse.storage.delta.log.TableState;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's protocol and metadata while changes are applied to them. */
final class Draft {
    private final TableState table;
    private Definition definition;

    Draft(TableState table) {
        table.definition().protocol().checkWritable(table.name());
        this.table = table;
        this.definition = table.definition();
    }

    TableState table() {
        return table;
    }

    Definition definition() {
        return definition;
    }

    TableMetadata metadata() {
        return definition.metadata();
    }

    void set(Protocol protocol) {
        definition = Definition.of(table.name(), protocol, metadata());
    }

    void set(TableMetadata metadata) {
        definition = Definition.of(table.name(), definition.protocol(), metadata);
    }

    void support(Feature feature) {
        set(definition.protocol().with(feature));
    }

    /** The metadata with a property set, or without it if the value is null. */
    static TableMetadata withProperty(TableMetadata metadata, String name, @Nullable Object value) {
        Map<String, String> properties = new LinkedHashMap<>(metadata.properties());
        properties.compute(name, (unused, old) -> value == null ? null : value.toString());
        return metadata.withProperties(properties);
    }

    void setProperty(String name, @Nullable Object value) {
        set(withProperty(metadata(), name, value));
    }

    /** The table's present rows under the draft's definition. */
    DeltaSnapshot snapshot() {
        LogState state = table.state();
        return new DeltaSnapshot(table.with(new LogState(
                state.version(),
                state.source(),
                definition,
                state.files(),
                state.tombstones(),
                state.transactions(),
                state.domains())));
    }

    LakehouseException refusal(String reason) {
        return new LakehouseException(ErrorCode.UNSUPPORTED, "Delta table " + table.name() + ": " + reason);
    }

    LakehouseException needs(String action, Property<?> property, String value) {
        return refusal(action + " needs a feature that older readers lack; turn it on with ALTER TABLE " + table.name()
                + " SET TBLPROPERTIES ('" + property.name() + "' = '" + value + "')");
    }
}
