package io.lakehouse.storage.hudi.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.type.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;

/** Turns CREATE TABLE into the settings of a table of version 8. */
public final class NewTable {
    private static final String PRIMARY_KEY = "primaryKey";
    private static final String PRECOMBINE_FIELD = "preCombineField";
    private static final String TYPE = "type";
    private static final List<String> PROPERTIES =
            List.of(PRIMARY_KEY, PRECOMBINE_FIELD, TYPE, TableConfig.HIVE_STYLE, TableConfig.URL_ENCODED);

    private final Schema schema;
    private final TableConfig given;

    private NewTable(TableDefinition definition) {
        this.schema = definition.schema();
        Map<String, String> properties = new HashMap<>();
        definition
                .properties()
                .forEach((name, value) -> properties.put(
                        PROPERTIES.stream()
                                .filter(name::equalsIgnoreCase)
                                .findFirst()
                                .orElseThrow(() -> invalid("A Hudi table has no property '" + name + "'; it takes "
                                        + String.join(", ", PROPERTIES))),
                        value));
        this.given = new TableConfig(properties);
    }

    public static TableConfig configOf(TablePlace place, TableDefinition definition) {
        if (!definition.sortOrder().isEmpty()
                || definition.comment().isPresent()
                || !definition.constraints().isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "A Hudi table cannot store a sort order, a comment or constraints");
        }
        checkColumnNames(definition.schema());
        return new NewTable(definition).build(Locations.name(place.location()), definition.partitioning());
    }

    /** The properties of the CREATE TABLE that comes nearest to these settings. */
    public static Map<String, String> propertiesOf(TableConfig config) {
        Map<String, String> properties = new HashMap<>();
        if (!config.generatesKeys()) {
            properties.put(PRIMARY_KEY, String.join(",", config.keyFields()));
            if (!config.orderingFields().isEmpty()) {
                properties.put(PRECOMBINE_FIELD, String.join(",", config.orderingFields()));
            }
        }
        properties.put(TYPE, config.isMergeOnRead() ? "mor" : "cow");
        if (!config.partitionFields().isEmpty()) {
            properties.putAll(pathStyleOf(config));
        }
        return properties;
    }

    /** The properties that say how partition directories are named. */
    public static Map<String, String> pathStyleOf(TableConfig config) {
        return Map.of(
                TableConfig.HIVE_STYLE, Boolean.toString(config.isSet(TableConfig.HIVE_STYLE)),
                TableConfig.URL_ENCODED, Boolean.toString(config.isSet(TableConfig.URL_ENCODED)));
    }

    public static void checkColumnNames(Schema schema) {
        for (String column : schema.names()) {
            if (MetaColumns.contains(column.toLowerCase(Locale.ROOT))) {
                throw new LakehouseException(ErrorCode.INVALID_STATEMENT, "Hudi reserves the column name " + column);
            }
        }
    }

    private TableConfig build(String name, List<PartitionField> partitioning) {
        List<String> key = given.list(PRIMARY_KEY).stream().map(this::column).toList();

        List<String> partitions =
                partitioning.stream().map(this::partitionColumn).toList();
        Optional<String> ordering = given.get(PRECOMBINE_FIELD).map(this::column);
        if (key.isEmpty() && (ordering.isPresent() || given.properties().containsKey(PRIMARY_KEY))) {
            throw invalid("'" + PRIMARY_KEY + "' must name a column if it or '" + PRECOMBINE_FIELD + "' is given");
        }
        CRC32 checksum = new CRC32();
        checksum.update(("." + name).getBytes(UTF_8));

        Map<String, String> settings = new HashMap<>();
        settings.put(TableConfig.NAME, name);
        settings.put("hoodie.table.checksum", Long.toString(checksum.getValue()));
        settings.put(TableConfig.TYPE, tableType());
        settings.put(TableConfig.VERSION, TableConfig.WRITTEN_VERSION);
        settings.put("hoodie.table.initial.version", TableConfig.WRITTEN_VERSION);
        settings.put("hoodie.timeline.layout.version", "2");
        settings.put("hoodie.timeline.path", "timeline");
        settings.put("hoodie.timeline.history.path", "history");
        settings.put(TableConfig.CREATE_SCHEMA, SchemaJson.of(name, schema));
        if (!key.isEmpty()) {
            settings.put(TableConfig.KEY_FIELDS, String.join(",", key));
        }
        if (partitions.isEmpty()) {
            settings.put(TableConfig.KEY_GENERATOR_TYPE, "NON_PARTITION");
        } else {
            settings.put(
                    TableConfig.KEY_GENERATOR_TYPE, key.size() <= 1 && partitions.size() == 1 ? "SIMPLE" : "COMPLEX");
            settings.put(TableConfig.PARTITION_FIELDS, String.join(",", partitions));
        }
        settings.put(TableConfig.HIVE_STYLE, flag(TableConfig.HIVE_STYLE, "true"));
        // Hudi's own default lets a slash in a value start another directory.
        settings.put(TableConfig.URL_ENCODED, flag(TableConfig.URL_ENCODED, "true"));
        ordering.ifPresent(field -> settings.put(TableConfig.PRECOMBINE_FIELD, field));
        boolean ordered = ordering.isPresent();
        settings.put(TableConfig.MERGE_MODE, ordered ? TableConfig.EVENT_TIME : TableConfig.COMMIT_TIME);
        settings.put(
                TableConfig.PAYLOAD_CLASS, ordered ? TableConfig.EVENT_TIME_PAYLOAD : TableConfig.COMMIT_TIME_PAYLOAD);
        settings.put(
                "hoodie.record.merge.strategy.id",
                ordered ? TableConfig.MergeStrategies.EVENT_TIME : TableConfig.MergeStrategies.COMMIT_TIME);
        return new TableConfig(settings);
    }

    private String tableType() {
        String type = given.get(TYPE).orElse("cow");
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "cow" -> "COPY_ON_WRITE";
            case "mor" -> TableConfig.MERGE_ON_READ;
            default -> throw invalid("The type of a Hudi table is 'cow' or 'mor', not '" + type + "'");
        };
    }

    private String flag(String name, String byDefault) {
        String value = given.get(name).orElse(byDefault).toLowerCase(Locale.ROOT);
        if (!value.equals("true") && !value.equals("false")) {
            throw invalid("'" + name + "' is true or false, not '" + value + "'");
        }
        return value;
    }

    private String partitionColumn(PartitionField field) {
        if (field.transform() != PartitionField.Transform.IDENTITY
                || field.column().size() > 1) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "A Hudi table is partitioned by plain columns, not by " + field);
        }
        return column(field.column().get(0));
    }

    private String column(String name) {
        int position = schema.indexOf(name);
        if (position < 0) {
            throw new LakehouseException(ErrorCode.COLUMN_NOT_FOUND, "The new table has no column '" + name + "'");
        }
        return schema.field(position).name();
    }

    private static LakehouseException invalid(String message) {
        return new LakehouseException(ErrorCode.INVALID_OPTION, message);
    }
}
