package io.lakehouse.storage.plain.option;

import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How to read some files.
 *
 * @param target the table that they are copied into, if any
 * @param cancellation throws if the statement should stop
 */
public record ReadRequest(
        FileOptions options,
        Conversions conversions,
        Optional<CopyTarget> target,
        Runnable cancellation,
        IgnoredRows ignored) {
    private static final int DEFAULT_SAMPLE_ROWS = 100_000;
    private static final int LEAST_SAMPLE_ROWS_PER_FILE = 1_000;

    /** How many rows of each file decide its types. */
    public long sampleRows(int fileCount) {
        int rows = options.number("sample_size", -1).orElse(DEFAULT_SAMPLE_ROWS);
        if (rows == 0) {
            throw options.invalid("sample_size", "takes a number of rows, or -1 for all");
        }
        return rows < 0 ? Long.MAX_VALUE : Math.max(rows / fileCount, Math.min(rows, LEAST_SAMPLE_ROWS_PER_FILE));
    }

    /** The columns that an option such as {@code types = {'id': 'BIGINT'}} declares. */
    public List<Field> declared(String option) {
        if (target.isPresent()) {
            return List.of();
        }
        return options.map(option).entrySet().stream()
                .map(entry -> Field.of(entry.getKey(), conversions.type(entry.getValue())))
                .toList();
    }

    /** Inferred columns, with the declared type for each that has one. */
    public List<Field> retyped(List<Field> inferred, List<Field> declared) {
        List<String> names = inferred.stream().map(Field::name).toList();
        List<Field> columns = new ArrayList<>(inferred);
        for (Field field : declared) {
            int index = Names.indexOf(names, field.name());
            if (index < 0) {
                throw options.invalid(
                        "types",
                        "names '" + field.name() + "', which is not a column."
                                + Suggestions.didYouMean(field.name(), names));
            }
            columns.set(index, inferred.get(index).withType(field.type()));
        }
        return columns;
    }
}
