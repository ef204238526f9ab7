package io.lakehouse.storage.iceberg.metadata;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/** The table properties that we act on, under Iceberg's names. */
public final class TableProperties {
    /** Accepted wherever properties are set, but stored as the table's format version. */
    public static final String FORMAT_VERSION = "format-version";

    public static final String COMMENT = "comment";
    public static final String DATA_PATH = "write.data.path";
    public static final String METADATA_PATH = "write.metadata.path";
    public static final String METRICS_DEFAULT = "write.metadata.metrics.default";
    public static final String METRICS_COLUMN_PREFIX = "write.metadata.metrics.column.";
    public static final String BLOOM_FILTER_COLUMN_PREFIX = "write.parquet.bloom-filter-enabled.column.";
    public static final String COMPRESSION = "write.parquet.compression-codec";
    public static final String COMPRESSION_LEVEL = "write.parquet.compression-level";
    public static final String ENCRYPTION_KEY = "encryption.key-id";
    /** Marks a table whose first files lie in another's directory, and names that one. */
    public static final String CLONED_FROM = "lakehouse.cloned-from";

    public static final String COPY_ON_WRITE = "copy-on-write";
    public static final String MERGE_ON_READ = "merge-on-read";

    static final List<String> DIRECTORIES = List.of(DATA_PATH, METADATA_PATH);

    public static final Choice DELETE_MODE = mode("write.delete.mode");
    public static final Choice UPDATE_MODE = mode("write.update.mode");
    public static final Choice MERGE_MODE = mode("write.merge.mode");
    public static final Choice GARBAGE_COLLECTION = Choice.flag("gc.enabled", true);
    public static final Choice MERGE_MANIFESTS = Choice.flag("commit.manifest-merge.enabled", true);
    public static final Choice DELETE_OLD_METADATA = Choice.flag("write.metadata.delete-after-commit.enabled", false);
    public static final Choice METADATA_CODEC = new Choice("write.metadata.compression-codec", List.of("none", "gzip"));

    public static final Count TARGET_FILE_BYTES = new Count("write.target-file-size-bytes", 512L << 20);
    public static final Count ROW_GROUP_BYTES = new Count("write.parquet.row-group-size-bytes", 64L << 20);
    public static final Count PAGE_BYTES = new Count("write.parquet.page-size-bytes", 1L << 20);
    public static final Count TARGET_MANIFEST_BYTES = new Count("commit.manifest.target-size-bytes", 8L << 20);
    public static final Count MIN_MANIFESTS_TO_MERGE = new Count("commit.manifest.min-count-to-merge", 16);
    public static final Count PREVIOUS_VERSIONS = new Count("write.metadata.previous-versions-max", 100);
    public static final Count MAX_INFERRED_METRICS =
            new Count("write.metadata.metrics.max-inferred-column-defaults", 100);
    public static final Count MIN_SNAPSHOTS_TO_KEEP = new Count("history.expire.min-snapshots-to-keep", 1);
    public static final Count MAX_REF_AGE_MILLIS = new Count("history.expire.max-ref-age-ms", Long.MAX_VALUE);

    private static final List<Choice> CHOICES = List.of(
            DELETE_MODE,
            UPDATE_MODE,
            MERGE_MODE,
            GARBAGE_COLLECTION,
            MERGE_MANIFESTS,
            DELETE_OLD_METADATA,
            METADATA_CODEC);
    private static final List<Count> COUNTS = List.of(
            TARGET_FILE_BYTES,
            ROW_GROUP_BYTES,
            PAGE_BYTES,
            TARGET_MANIFEST_BYTES,
            MIN_MANIFESTS_TO_MERGE,
            PREVIOUS_VERSIONS,
            MAX_INFERRED_METRICS,
            MIN_SNAPSHOTS_TO_KEEP,
            MAX_REF_AGE_MILLIS);

    private TableProperties() {}

    private static Choice mode(String key) {
        return new Choice(key, List.of(COPY_ON_WRITE, MERGE_ON_READ));
    }

    /** Refuses values that a later write would fail on. Keys that we do not know are the user's own. */
    public static void check(Map<String, String> properties) {
        CHOICES.forEach(choice -> choice.in(properties));
        COUNTS.forEach(count -> count.in(properties));
        if (properties.containsKey(ENCRYPTION_KEY)) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "Encrypted Iceberg tables are not supported");
        }
    }

    /**
     * Whether other tables may use the files in the table's directory. A clone turns garbage collection off only to
     * keep other engines from deleting the files of its source, which lie elsewhere.
     */
    public static boolean sharesOwnFiles(TableMetadata metadata) {
        return !GARBAGE_COLLECTION.isOn(metadata) && !metadata.properties().containsKey(CLONED_FROM);
    }

    public static LakehouseException invalid(String key, String value, String expected) {
        return new LakehouseException(
                ErrorCode.INVALID_OPTION, "The table property " + key + " is '" + value + "' but must be " + expected);
    }

    /** A property with a few possible values, of which the first is the default. */
    public record Choice(String key, List<String> values) {
        static Choice flag(String key, boolean absent) {
            return new Choice(key, List.of(Boolean.toString(absent), Boolean.toString(!absent)));
        }

        public String of(TableMetadata metadata) {
            return in(metadata.properties());
        }

        public boolean isOn(TableMetadata metadata) {
            return Boolean.parseBoolean(of(metadata));
        }

        private String in(Map<String, String> properties) {
            String text = properties.getOrDefault(key, values.get(0));
            return values.stream()
                    .filter(text::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> invalid(key, text, String.join(" or ", values)));
        }
    }

    /** A property whose value is a whole number, not negative. */
    public record Count(String key, long absent) {
        public long of(TableMetadata metadata) {
            return in(metadata.properties());
        }

        private long in(Map<String, String> properties) {
            String text = properties.get(key);
            if (text == null) {
                return absent;
            }
            if (!text.matches("\\d{1,19}") || new BigInteger(text).bitLength() >= Long.SIZE) {
                throw invalid(key, text, "a whole number that is not negative");
            }
            return Long.parseLong(text);
        }
    }
}
