package io.lakehouse.storage.filter;

import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.type.DataType;
import java.time.LocalDate;
import java.util.List;

/** The values of a filter as they appear in plans and messages. */
final class Literals {
    private static final int MAX_LISTED_VALUES = 10;

    private Literals() {}

    static String text(DataType type, Object value) {
        return switch (type.kind()) {
            case VARCHAR -> "'" + value.toString().replace("'", "''") + "'";
            case DATE -> "DATE '" + LocalDate.ofEpochDay((Integer) value) + "'";
            default -> value.toString();
        };
    }

    static String listText(DataType type, List<Object> values) {
        String end = values.size() > MAX_LISTED_VALUES ? ", .. " + values.size() + " values)" : ")";
        return values.stream()
                .limit(MAX_LISTED_VALUES)
                .map(value -> text(type, value))
                .collect(joining(", ", "(", end));
    }
}
