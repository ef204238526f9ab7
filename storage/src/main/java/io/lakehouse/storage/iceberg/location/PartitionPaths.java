package io.lakehouse.storage.iceberg.location;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.iceberg.partition.BoundSpec;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.iceberg.partition.SpecField;
import java.net.URLEncoder;

/**
 * The directories of partitions, such as {@code region=north/day=2024-01-31/}. They only help people to find files,
 * so long values are cut, and two partitions may share a directory.
 */
final class PartitionPaths {
    private static final int MAX_PART_LENGTH = 64;
    private static final int MAX_PATH_LENGTH = 400;

    private PartitionPaths() {}

    /** Empty, or ends with a slash. */
    static String of(BoundSpec spec, Partition partition) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < spec.size() && path.length() < MAX_PATH_LENGTH; i++) {
            SpecField field = spec.field(i);
            Object value = partition.values().get(i);
            String text = value == null ? "null" : field.transform().describe(spec.type(i), value);
            path.append(escape(field.name())).append('=').append(escape(text)).append('/');
        }
        return path.toString();
    }

    /** Windows allows no star in a name and no dot at its end. */
    private static String escape(String text) {
        String escaped = URLEncoder.encode(text, UTF_8).replace("*", "%2A");
        if (escaped.length() > MAX_PART_LENGTH) {
            escaped = escaped.substring(0, MAX_PART_LENGTH).replaceFirst("%.?$", "");
        }
        return escaped.replaceFirst("\\.$", "%2E");
    }
}
