package io.lakehouse.planner.catalog;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.plain.PlainFormat;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.option.IgnoredRows;
import io.lakehouse.storage.plain.option.ReadRequest;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The table functions that read files. */
record TableFunctions(ObjectStore store, ZoneId zone, Runnable cancellation, IgnoredRows ignored) {
    private static final Map<String, PlainFormat> FORMATS = Map.of(
            "read_parquet", PlainFormat.PARQUET,
            "read_csv", PlainFormat.CSV,
            "read_csv_auto", PlainFormat.CSV,
            "read_json", PlainFormat.JSON,
            "read_json_auto", PlainFormat.JSON,
            "read_ndjson", PlainFormat.JSON);

    /** With those that are expanded elsewhere, for suggestions. */
    private static final List<String> NAMES =
            List.of("read_parquet", "read_csv", "read_json", "generate_series", "unnest", TableChanges.NAME);

    Snapshot call(String name, List<Expression.Literal> arguments, Map<String, Expression.Literal> named) {
        PlainFormat format = FORMATS.get(name);
        if (format == null) {
            throw new LakehouseException(
                    ErrorCode.FUNCTION_NOT_FOUND,
                    "There is no table function '" + name + "'." + Suggestions.didYouMean(name, NAMES));
        }
        Map<String, Object> values = new LinkedHashMap<>();
        named.forEach((option, value) -> values.put(option, optionValue(option, value)));
        ReadRequest request = new ReadRequest(
                new FileOptions(name, values), new SqlConversions(zone), Optional.empty(), cancellation, ignored);
        return format.read(store, patterns(name, arguments), request);
    }

    /** As {@link FileOptions} takes it. */
    private Object optionValue(String option, Expression.Literal literal) {
        DataType type = literal.type();
        if (literal.value() == null) {
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "The option '" + option + "' cannot be null");
        }
        if (!(literal.value() instanceof List<?> members)) {
            return ValueText.format(type, literal.value(), zone);
        }
        if (type.kind() == TypeKind.ARRAY) {
            return members.stream()
                    .map(member -> ValueText.format(type.elementType(), member, zone))
                    .toList();
        }
        Map<String, String> entries = new LinkedHashMap<>();
        for (int i = 0; i < members.size(); i++) {
            if (type.kind() == TypeKind.MAP && members.get(i) instanceof List<?> entry) {
                entries.put(String.valueOf(entry.get(0)), String.valueOf(entry.get(1)));
            } else {
                entries.put(type.children().get(i).name(), String.valueOf(members.get(i)));
            }
        }
        return entries;
    }

    private static List<String> patterns(String function, List<Expression.Literal> arguments) {
        Expression.Literal argument = arguments.size() == 1 ? arguments.get(0) : Expression.Literal.FALSE;
        if (argument.value() instanceof String pattern) {
            return List.of(pattern);
        }
        if (argument.type().kind() == TypeKind.ARRAY
                && argument.value() instanceof List<?> patterns
                && !patterns.isEmpty()
                && patterns.stream().allMatch(String.class::isInstance)) {
            return patterns.stream().map(String.class::cast).toList();
        }
        throw new LakehouseException(
                ErrorCode.INVALID_ARGUMENT, function + " takes a path or pattern, or an array of them");
    }
}
