package io.lakehouse.storage.plain.stream;

import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.function.Function;

/**
 * Text files whose columns are known.
 *
 * @param parts for each file in order, the parts that can be read side by side
 * @param storedNames for each file in order, the columns that it may hold
 */
public record TextTable(List<Field> columns, List<List<Part>> parts, List<List<String>> storedNames) {
    /**
     * Some rows of one file.
     *
     * @param opener reads the columns with the given names, as nulls where the file lacks them
     */
    public record Part(long estimatedRows, Function<List<Field>, BatchReader> opener) {}
}
