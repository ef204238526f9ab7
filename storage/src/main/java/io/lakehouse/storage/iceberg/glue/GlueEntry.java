package io.lakehouse.storage.iceberg.glue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.TableFormat;
import java.util.List;
import java.util.stream.Stream;

/** A table as Glue describes it. */
record GlueEntry(String database, JsonNode json) {
    static final String METADATA_LOCATION = "metadata_location";
    static final String TABLE_TYPE = "table_type";
    static final String ICEBERG_TABLE = "ICEBERG";
    static final String ICEBERG_VIEW = "ICEBERG-VIEW";
    static final String SPARK_PROVIDER = "spark.sql.sources.provider";

    /** The members that an update must repeat, or they are lost. It refuses the others, which Glue itself adds. */
    private static final List<String> INPUT_MEMBERS = List.of(
            "Name",
            "Description",
            "Owner",
            "Retention",
            "StorageDescriptor",
            "PartitionKeys",
            "ViewOriginalText",
            "ViewExpandedText",
            "TableType",
            "Parameters",
            "TargetTable");

    Catalog.Entry entry() {
        return new Catalog.Entry(new TableName(database, Json.text(json, "Name")), isView());
    }

    boolean isView() {
        return parameter(TABLE_TYPE).equalsIgnoreCase(ICEBERG_VIEW);
    }

    boolean isIceberg() {
        return isView() || parameter(TABLE_TYPE).equalsIgnoreCase(ICEBERG_TABLE);
    }

    /**
     * Whether Athena, Spark, a crawler or the format's own sync marked it as of a format. A Hudi table's second,
     * read-optimized entry is not: it stands for older rows than the directory holds.
     */
    boolean isOf(TableFormat format) {
        JsonNode storage = json.path("StorageDescriptor");
        if (storage.path("SerdeInfo")
                .path("Parameters")
                .path("hoodie.query.as.ro.table")
                .asBoolean()) {
            return false;
        }
        return Stream.of(TABLE_TYPE, SPARK_PROVIDER, "classification")
                        .map(this::parameter)
                        .anyMatch(format.name()::equalsIgnoreCase)
                || storage.path("InputFormat").asText().contains("." + format.name() + ".");
    }

    /** Spark leaves a placeholder as the location of a table that Hive cannot read, and keeps the real one aside. */
    String location() {
        JsonNode storage = json.path("StorageDescriptor");
        String location = storage.path("Location").asText("");
        if (location.isEmpty() || location.contains("__PLACEHOLDER__")) {
            location = storage.path("SerdeInfo").path("Parameters").path("path").asText("");
        }
        if (location.isEmpty()) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "Glue has no location for " + entry().name());
        }
        return location.replaceFirst("(?<=[^/])/+$", "");
    }

    /** Empty text if it has none. */
    String parameter(String name) {
        return json.path("Parameters").path(name).asText("");
    }

    /** Its definition, as an update or a copy takes it. */
    ObjectNode input() {
        return ((ObjectNode) json).deepCopy().retain(INPUT_MEMBERS).removeNulls();
    }
}
