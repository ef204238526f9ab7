package io.lakehouse.planner.catalog;

import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Optional;

/** Writes names and values so that the parser reads them back as they were. */
public final class SqlText {
    private SqlText() {}

    /** Always quoted, so that no present or future keyword can get in the way. */
    public static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String path(List<String> names) {
        return names.stream().map(SqlText::name).collect(joining("."));
    }

    public static String string(String text) {
        return ValueText.literal(DataType.VARCHAR, text);
    }

    public static Optional<String> defaultOf(Field field) {
        return Optional.ofNullable(field.writeDefault()).map(value -> ValueText.literal(field.type(), value));
    }
}
