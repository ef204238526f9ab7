package io.lakehouse.storage.hudi.config;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.table.TablePlace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings in {@code .hoodie/hoodie.properties}. */
public record TableConfig(Map<String, String> properties) {
    public static final String DIRECTORY = ".hoodie";
    public static final String FILE = DIRECTORY + "/hoodie.properties";
    /** Holds the settings while a writer replaces the main file. */
    public static final String BACKUP_FILE = FILE + ".backup";

    public static final String NAME = "hoodie.table.name";
    public static final String VERSION = "hoodie.table.version";
    public static final String TYPE = "hoodie.table.type";
    public static final String KEY_FIELDS = "hoodie.table.recordkey.fields";
    public static final String PARTITION_FIELDS = "hoodie.table.partition.fields";
    public static final String PRECOMBINE_FIELD = "hoodie.table.precombine.field";
    public static final String KEY_GENERATOR_TYPE = "hoodie.table.keygenerator.type";
    public static final String CREATE_SCHEMA = "hoodie.table.create.schema";
    public static final String TIME_ZONE = "hoodie.table.timeline.timezone";
    public static final String MERGE_MODE = "hoodie.record.merge.mode";
    public static final String PAYLOAD_CLASS = "hoodie.compaction.payload.class";
    public static final String HIVE_STYLE = "hoodie.datasource.write.hive_style_partitioning";
    public static final String URL_ENCODED = "hoodie.datasource.write.partitionpath.urlencode";
    public static final String DROPS_PARTITION_COLUMNS = "hoodie.datasource.write.drop.partition.columns";

    public static final String WRITTEN_VERSION = "8";
    public static final String MERGE_ON_READ = "MERGE_ON_READ";
    public static final String EVENT_TIME = "EVENT_TIME_ORDERING";
    public static final String COMMIT_TIME = "COMMIT_TIME_ORDERING";
    public static final String EVENT_TIME_PAYLOAD = "org.apache.hudi.common.model.DefaultHoodieRecordPayload";
    public static final String COMMIT_TIME_PAYLOAD = "org.apache.hudi.common.model.OverwriteWithLatestAvroPayload";

    private static final String LEGACY_VERSION = "6";
    private static final Set<String> VERSIONS = Set.of(LEGACY_VERSION, WRITTEN_VERSION, "9");
    private static final Pattern PLAIN_KEY_GENERATOR = Pattern.compile(
            "(SIMPLE|COMPLEX|NON_PARTITION)(_AVRO)?|org\\.apache\\.hudi\\.keygen\\.(Simple|Complex|Nonpartitioned)(Avro)?KeyGenerator");

    public TableConfig {
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    }

    public static boolean existsIn(ObjectStore store, String location) {
        return Stream.of(FILE, BACKUP_FILE)
                .anyMatch(file -> store.stat(Locations.child(location, file)).isPresent());
    }

    /** Reads the settings, and refuses a table that cannot be read at all. */
    public static TableConfig load(TablePlace place) {
        // The main file is tried again, because the backup goes once that is complete.
        for (String file : List.of(FILE, BACKUP_FILE, FILE)) {
            TableConfig config = read(place.store(), Locations.child(place.location(), file));
            if (config.get(VERSION).isPresent() && config.get(NAME).isPresent()) {
                try {
                    config.checkReadable(place.name());
                } catch (LakehouseException e) {
                    throw e.at(Locations.child(place.location(), file));
                }
                return config;
            }
        }
        throw new LakehouseException(
                ErrorCode.CORRUPT_DATA,
                Locations.child(place.location(), FILE) + " does not give the table's name and version");
    }

    private static TableConfig read(ObjectStore store, String location) {
        Properties parsed = new Properties();
        try {
            parsed.load(new ByteArrayInputStream(store.readAll(location)));
        } catch (IOException | IllegalArgumentException e) {
            throw Damage.locate(Damage.of("it is not a properties file", e), location);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
        }
        return new TableConfig(
                parsed.stringPropertyNames().stream().collect(Collectors.toMap(name -> name, parsed::getProperty)));
    }

    private void checkReadable(String table) {
        if (!VERSIONS.contains(version())) {
            throw unreadable(table, "has the table version " + version() + " (6, 8 and 9 are supported)");
        }
        if (get("hoodie.bootstrap.base.path").isPresent()) {
            throw unreadable(table, "is a bootstrap table");
        }
        String baseFormat = get("hoodie.table.base.file.format").orElse("PARQUET");
        if (!baseFormat.equalsIgnoreCase("PARQUET")) {
            throw unreadable(table, "has base files of the format " + baseFormat);
        }
        String tableFormat = get("hoodie.table.format").orElse("native");
        if (!tableFormat.equalsIgnoreCase("native")) {
            throw unreadable(table, "keeps its timeline in the format " + tableFormat);
        }
    }

    /** The refusal of a table because of something that it has or is. */
    public static LakehouseException unreadable(String table, String reason) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED, "The Hudi table " + table + " cannot be read: it " + reason);
    }

    /** As {@link #unreadable}, for what one of the settings says. */
    public static LakehouseException unreadableSetting(String table, String reason) {
        return unreadable(table, reason + " (see " + FILE + ")");
    }

    /** The content of the file. */
    public byte[] toBytes() {
        Properties stored = new Properties();
        properties.forEach(stored::setProperty);
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        try {
            stored.store(content, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return content.toByteArray();
    }

    /** Empty for a blank value too. */
    public Optional<String> get(String name) {
        return Optional.ofNullable(properties.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public boolean isSet(String name) {
        return get(name).map(Boolean::parseBoolean).orElse(false);
    }

    /** The items of a value that commas separate. */
    public List<String> list(String name) {
        return get(name).stream()
                .flatMap(value -> Arrays.stream(value.split(",")))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    public String version() {
        return get(VERSION).orElse("");
    }

    /** Version 6: instants have no completion time, and logs are named after their base file. */
    public boolean hasLegacyLayout() {
        return version().equals(LEGACY_VERSION);
    }

    public boolean isMergeOnRead() {
        return get(TYPE).orElse("").equals(MERGE_ON_READ);
    }

    public boolean hasMetaColumns() {
        return get("hoodie.populate.meta.fields").map(Boolean::parseBoolean).orElse(true);
    }

    /** Below the table's directory. */
    public String timelineDirectory() {
        return hasLegacyLayout()
                ? DIRECTORY
                : DIRECTORY + "/" + get("hoodie.timeline.path").orElse("timeline");
    }

    /** Below the table's directory. */
    public String archiveDirectory() {
        return timelineDirectory() + "/"
                + (hasLegacyLayout()
                        ? get("hoodie.archivelog.folder").orElse("archived")
                        : get("hoodie.timeline.history.path").orElse("history"));
    }

    /** The zone of the times in instants. */
    public ZoneId zone() {
        return get(TIME_ZONE).orElse("").equalsIgnoreCase("UTC") ? ZoneOffset.UTC : ZoneId.systemDefault();
    }

    public List<String> keyFields() {
        return list(KEY_FIELDS);
    }

    /** Whether the table has no key columns, so that every inserted row gets a new key. */
    public boolean generatesKeys() {
        return keyFields().isEmpty();
    }

    /** Without the {@code :type} that the custom key generator appends. */
    public List<String> partitionFields() {
        return list(PARTITION_FIELDS).stream()
                .map(field -> field.replaceFirst(":.*", ""))
                .toList();
    }

    public String keyGenerator() {
        return get(KEY_GENERATOR_TYPE)
                .or(() -> get("hoodie.table.keygenerator.class"))
                .orElse("unnamed");
    }

    /** Whether record keys and partition paths are just the text of their columns. */
    public boolean hasPlainKeyGenerator() {
        return PLAIN_KEY_GENERATOR.matcher(keyGenerator()).matches();
    }

    /** Whether a key of one field is {@code field:value}, as version 9 has it for the complex generator. */
    public boolean namesSingleKeyField() {
        return version().equals("9") && keyGenerator().toUpperCase(Locale.ROOT).contains("COMPLEX");
    }

    /** The fields whose larger value wins among the records of one key; none if the later commit always wins. */
    public List<String> orderingFields() {
        boolean byEventTime = get(MERGE_MODE)
                .map(EVENT_TIME::equals)
                .orElseGet(
                        () -> get(PAYLOAD_CLASS).map(EVENT_TIME_PAYLOAD::equals).orElse(!hasLegacyLayout()));
        if (!byEventTime) {
            return List.of();
        }
        List<String> fields = list("hoodie.table.ordering.fields");
        return fields.isEmpty() ? list(PRECOMBINE_FIELD) : fields;
    }

    /** The setting, if any, that makes records merge by some rule other than commit time or event time. */
    public Optional<String> customMerging() {
        return properties.keySet().stream()
                .flatMap(name ->
                        get(name)
                                .filter(value -> isCustomMerging(name, value))
                                .map(value -> name + "=" + value)
                                .stream())
                .findFirst();
    }

    private static boolean isCustomMerging(String name, String value) {
        return switch (name) {
            case PAYLOAD_CLASS -> !value.equals(EVENT_TIME_PAYLOAD) && !value.equals(COMMIT_TIME_PAYLOAD);
            case MERGE_MODE -> !value.equals(EVENT_TIME) && !value.equals(COMMIT_TIME);
            case "hoodie.compaction.record.merger.strategy" -> !value.equals(MergeStrategies.EVENT_TIME);
            case "hoodie.table.partial.update.mode" -> !value.equals("NONE");
            default -> name.startsWith("hoodie.record.merge.property.");
        };
    }

    /** The ids by which Hudi names its own ways to merge. */
    public static final class MergeStrategies {
        public static final String EVENT_TIME = "eeb8d96f-b1e4-49fd-bbf8-28ac514178e5";
        public static final String COMMIT_TIME = "ce9acb64-bde0-424c-9b91-f6ebba25356d";

        private MergeStrategies() {}
    }
}
