package io.lakehouse.storage.table;

import io.lakehouse.storage.type.Schema;
import java.util.Map;
import java.util.Optional;

/**
 * A stored query.
 *
 * @param dialect whose SQL the text is; {@link #DIALECT} for ours
 * @param defaultSchema where the query's unqualified names are looked up
 */
public record View(
        String sql,
        String dialect,
        Schema schema,
        String defaultSchema,
        Optional<String> comment,
        Map<String, String> properties) {
    public static final String DIALECT = "lakehouse";

    public View {
        properties = Map.copyOf(properties);
    }
}
