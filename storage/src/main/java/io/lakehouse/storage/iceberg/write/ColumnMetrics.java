package io.lakehouse.storage.iceberg.write;

import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.manifest.Bounds;
import io.lakehouse.storage.iceberg.manifest.FileMetrics;
import io.lakehouse.storage.iceberg.manifest.MetricMap;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.metadata.TableProperties;
import io.lakehouse.storage.iceberg.partition.SortOrder;
import io.lakehouse.storage.iceberg.schema.BinaryValues;
import io.lakehouse.storage.iceberg.schema.Prefixes;
import io.lakehouse.storage.iceberg.schema.TableSchema;
import io.lakehouse.storage.iceberg.transform.Transform;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses what a manifest records of each column of a new file, as the table's metrics properties say. */
final class ColumnMetrics {
    private static final Pattern TRUNCATE = Pattern.compile("truncate\\(([1-9]\\d{0,8})\\)");
    private static final int NONE = -1;
    private static final int COUNTS_ONLY = 0;
    private static final int DEFAULT_BOUND_LENGTH = 16;

    private final List<Column> columns = new ArrayList<>();

    /** A field that has metrics, and the length to which its bounds are cut. */
    private record Column(Field field, int boundLength) {}

    ColumnMetrics(TableMetadata metadata) {
        TableSchema schema = metadata.schema();
        Map<String, String> properties = metadata.properties();
        String usual = properties.get(TableProperties.METRICS_DEFAULT);
        long inferred = usual == null ? TableProperties.MAX_INFERRED_METRICS.of(metadata) : Long.MAX_VALUE;
        int usualLength = usual == null ? DEFAULT_BOUND_LENGTH : parse(TableProperties.METRICS_DEFAULT, usual);
        Set<Integer> sorted = metadata.definitions().sortOrder().keys().stream()
                .map(SortOrder.Key::sourceId)
                .collect(toSet());
        List<Field> leaves = schema.allFields()
                .filter(field -> !field.type().kind().isNested())
                .toList();
        for (int i = 0; i < leaves.size(); i++) {
            Field field = leaves.get(i);
            int length = i < inferred ? usualLength : NONE;
            String own = WriteProperties.columnProperty(
                    properties, TableProperties.METRICS_COLUMN_PREFIX, schema, field.id());
            if (own != null) {
                length = parse(TableProperties.METRICS_COLUMN_PREFIX + schema.qualifiedName(field.id()), own);
            } else if (length <= COUNTS_ONLY && sorted.contains(field.id())) {
                length = DEFAULT_BOUND_LENGTH;
            }
            boolean ordered = Transform.identity().accepts(field.type())
                    && !schema.spatialTypes().containsKey(field.id());
            if (length != NONE) {
                columns.add(new Column(field, ordered ? length : COUNTS_ONLY));
            }
        }
    }

    private static int parse(String key, String mode) {
        String name = mode.toLowerCase(Locale.ROOT);
        Matcher truncate = TRUNCATE.matcher(name);
        if (truncate.matches()) {
            return Integer.parseInt(truncate.group(1));
        }
        return switch (name) {
            case "none" -> NONE;
            case "counts" -> COUNTS_ONLY;
            case "full" -> Integer.MAX_VALUE;
            default -> throw TableProperties.invalid(key, mode, "none, counts, truncate(n) or full");
        };
    }

    FileMetrics of(WrittenFile file) {
        Map<Integer, Long> sizes = new HashMap<>();
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, Long> nans = new HashMap<>();
        Map<Integer, byte[]> lower = new HashMap<>();
        Map<Integer, byte[]> upper = new HashMap<>();
        for (Column column : columns) {
            int id = column.field().id();
            ColumnStatistics statistics = file.statistics().getOrDefault(id, ColumnStatistics.UNKNOWN);
            putCount(sizes, id, file.columnSizes().getOrDefault(id, ColumnStatistics.UNKNOWN_COUNT));
            putCount(values, id, statistics.valueCount());
            putCount(nulls, id, statistics.nullCount());
            if (column.field().type().kind().isFloatingPoint()) {
                putCount(nans, id, statistics.nanCount());
            }
            if (column.boundLength() > COUNTS_ONLY) {
                putBounds(column, statistics, lower, upper);
            }
        }
        return new FileMetrics(
                MetricMap.ofCounts(sizes),
                MetricMap.ofCounts(values),
                MetricMap.ofCounts(nulls),
                MetricMap.ofCounts(nans),
                MetricMap.ofBounds(lower),
                MetricMap.ofBounds(upper));
    }

    private static void putCount(Map<Integer, Long> counts, int id, long count) {
        if (count != ColumnStatistics.UNKNOWN_COUNT) {
            counts.put(id, count);
        }
    }

    private static void putBounds(
            Column column, ColumnStatistics statistics, Map<Integer, byte[]> lowers, Map<Integer, byte[]> uppers) {
        DataType type = column.field().type();
        Object lower = statistics.lower();
        Object upper = statistics.upper();
        if (lower == null || (!Bounds.hasAgreedOrder(type) && !lower.equals(upper))) {
            return;
        }
        if (type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY) {
            lower = Prefixes.truncate(lower, column.boundLength());
            if (upper != null && Prefixes.length(upper) > column.boundLength()) {
                upper = Prefixes.successor(Prefixes.truncate(upper, column.boundLength()));
            }
        }
        // Bounds tell the two zeros apart, and our statistics do not.
        lowers.put(column.field().id(), BinaryValues.encode(type, isZero(lower) ? (Object) (-0.0) : lower));
        if (upper != null) {
            uppers.put(column.field().id(), BinaryValues.encode(type, isZero(upper) ? (Object) 0.0 : upper));
        }
    }

    private static boolean isZero(Object value) {
        return value instanceof Double number && number == 0;
    }
}
