package io.lakehouse.storage.iceberg.write;

import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.compression.Compression;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.type.Field;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a table's properties say about how data files are written. */
public final class WriteProperties {
    private WriteProperties() {}

    /** Refuses values that a later write would fail on. */
    public static void check(TableMetadata metadata) {
        TableProperties.check(metadata.properties());
        writerOptions(metadata);
        new ColumnMetrics(metadata);
    }

    static WriterOptions writerOptions(TableMetadata metadata) {
        WriterOptions defaults = WriterOptions.DEFAULT;
        Map<String, String> properties = metadata.properties();
        String codec = properties.get(TableProperties.COMPRESSION);
        TableSchema schema = metadata.schema();
        Set<Integer> bloomFilters = schema.allFields()
                .map(Field::id)
                .filter(id -> hasBloomFilter(properties, schema, id))
                .collect(toSet());
        long pageBytes = Math.min(TableProperties.PAGE_BYTES.of(metadata), Integer.MAX_VALUE);
        return defaults.withCompression(
                        codec == null ? defaults.compression() : Compression.named(codec), level(properties))
                .withRowGroupSize(defaults.rowGroupRows(), TableProperties.ROW_GROUP_BYTES.of(metadata))
                .withPageSize(defaults.pageRows(), (int) pageBytes)
                .withBloomFilters(bloomFilters)
                .withSpatialTypes(schema.spatialTypes());
    }

    private static boolean hasBloomFilter(Map<String, String> properties, TableSchema schema, int fieldId) {
        return Boolean.parseBoolean(
                columnProperty(properties, TableProperties.BLOOM_FILTER_COLUMN_PREFIX, schema, fieldId));
    }

    /** The value of a property whose key ends with the name of a field. */
    static @Nullable String columnProperty(
            Map<String, String> properties, String prefix, TableSchema schema, int fieldId) {
        boolean anyColumn = properties.keySet().stream().anyMatch(key -> key.startsWith(prefix));
        return anyColumn ? properties.get(prefix + schema.qualifiedName(fieldId)) : null;
    }

    private static OptionalInt level(Map<String, String> properties) {
        String text = properties.get(TableProperties.COMPRESSION_LEVEL);
        if (text != null && !text.matches("-?\\d{1,2}")) {
            throw TableProperties.invalid(TableProperties.COMPRESSION_LEVEL, text, "a small whole number");
        }
        return text == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(text));
    }
}
