package io.lakehouse.storage.delta.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.delta.action.Feature;
import io.lakehouse.storage.delta.action.Property;
import io.lakehouse.storage.delta.log.Definition;
import io.lakehouse.storage.delta.scan.DeltaSnapshot;
import io.lakehouse.storage.delta.schema.Bounds;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.Field;
import java.math.RoundingMode;
import java.util.List;

/** Spells the statistics of new files, for the columns that the table indexes. */
final class FileStatistics {
    private final DeltaSnapshot snapshot;
    private final List<Field> indexed;

    FileStatistics(DeltaSnapshot snapshot) {
        this.snapshot = snapshot;
        Definition definition = snapshot.definition();
        long limit = definition.get(Property.INDEXED_COLUMNS);
        // Clustering and a list of columns each ask for certain ones, and more than those do no harm.
        boolean indexesAll = limit < 0
                || definition.protocol().supports(Feature.CLUSTERING)
                || !definition.get(Property.STATISTICS_COLUMNS).isEmpty();
        indexed = definition.schema().allFields().stream()
                .filter(field -> !snapshot.statisticsPath(field).isEmpty())
                .limit(indexesAll ? Long.MAX_VALUE : limit)
                .toList();
    }

    String of(WrittenFile file) {
        ObjectNode json = Json.object().put("numRecords", file.rowCount());
        for (Field field : indexed) {
            ColumnStatistics statistics = file.statistics().getOrDefault(field.id(), ColumnStatistics.UNKNOWN);
            // Spark orders NaN above every number and takes bounds to cover it, which ours do not.
            if (!field.type().kind().isFloatingPoint() || statistics.nanCount() == 0) {
                Bounds.write(field.type(), statistics.lower(), RoundingMode.FLOOR)
                        .ifPresent(bound -> put(json, "minValues", field, bound));
                Bounds.write(field.type(), statistics.upper(), RoundingMode.CEILING)
                        .ifPresent(bound -> put(json, "maxValues", field, bound));
            }
            if (statistics.nullCount() != ColumnStatistics.UNKNOWN_COUNT) {
                put(json, "nullCount", field, new LongNode(statistics.nullCount()));
            }
        }
        return (snapshot.definition().protocol().supports(Feature.DELETION_VECTORS)
                        ? json.put("tightBounds", true)
                        : json)
                .toString();
    }

    private void put(ObjectNode json, String kind, Field field, JsonNode value) {
        List<String> path = snapshot.statisticsPath(field);
        ObjectNode parent = json.withObjectProperty(kind);
        for (String name : path.subList(0, path.size() - 1)) {
            parent = parent.withObjectProperty(name);
        }
        parent.set(path.get(path.size() - 1), value);
    }
}
