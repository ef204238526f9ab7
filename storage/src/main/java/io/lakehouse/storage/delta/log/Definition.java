package io.lakehouse.storage.delta.log;

import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.action.Protocol;
import io.lakehouse.storage.delta.action.TableMetadata;
import io.lakehouse.storage.delta.schema.DeltaSchema;
import io.lakehouse.storage.delta.schema.RowRules;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Map;

/** A protocol and metadata that we can read, with what follows from them. */
public record Definition(
        Protocol protocol,
        TableMetadata metadata,
        Map<String, String> properties,
        DeltaSchema schema,
        List<Field> partitionColumns) {

    public static Definition of(String table, Protocol protocol, TableMetadata metadata) {
        protocol.checkReadable(table);
        try {
            if (!metadata.provider().equalsIgnoreCase("parquet")) {
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED, "data files of the format '" + metadata.provider() + "' cannot be read");
            }
            Json.text(metadata.json(), "id");
            Map<String, String> properties = metadata.properties();
            boolean isMapped = protocol.supports(Feature.COLUMN_MAPPING)
                    && !Property.COLUMN_MAPPING.of(properties).equals("none");
            DeltaSchema schema = DeltaSchema.parse(metadata.schemaString(), isMapped);
            List<Field> partitionColumns = metadata.partitionColumns().stream()
                    .map(name -> SchemaChanges.resolve(schema.columns(), List.of(name)))
                    .toList();
            return new Definition(protocol, metadata, properties, schema, partitionColumns);
        } catch (LakehouseException e) {
            throw e.at("Table " + table);
        }
    }

    public <T> T get(Property<T> property) {
        return property.of(properties);
    }

    public RowRules rules() {
        return new RowRules(schema, properties);
    }

    public boolean isAppendOnly() {
        return get(Property.APPEND_ONLY);
    }

    public boolean writesDeletionVectors() {
        return uses(Feature.DELETION_VECTORS, Property.DELETION_VECTORS);
    }

    public boolean hasChangeFeed() {
        return uses(Feature.CHANGE_DATA_FEED, Property.CHANGE_DATA_FEED);
    }

    public boolean tracksRows() {
        return uses(Feature.ROW_TRACKING, Property.ROW_TRACKING);
    }

    public boolean hasCommitTimestamps() {
        return uses(Feature.IN_COMMIT_TIMESTAMP, Property.COMMIT_TIMESTAMPS);
    }

    public boolean isEquivalent(Definition other) {
        return protocol.isEquivalent(other.protocol) && metadata.isEquivalent(other.metadata);
    }

    private boolean uses(Feature feature, Property<Boolean> enabled) {
        return get(enabled) && protocol.supports(feature);
    }
}
