package io.lakehouse.execution.function.collection;

import static io.lakehouse.storage.type.DataType.BOOLEAN;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.comparison.NestedComparison;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on maps and rows. A map keeps its entries in the order in which they were given. */
public final class MapFunctions {
    /** Makes maps of lists of a key and a value, and checks the keys. */
    public static final Kernel FROM_ENTRIES =
            Kernels.perRow(row -> entries(row.call().resultType(), part(row.list(0), 0), part(row.list(0), 1)));

    private MapFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(
                        FunctionDefinition.scalar(OperatorNames.ROW, FunctionCategory.MAP)
                                .describeSyntax(
                                        "ROW(value, ...)",
                                        "A row whose fields are `field1`, `field2` and so on. A cast renames them.")
                                .acceptsNulls()
                                .ignoresZone()
                                .resolver(arguments -> arguments.count() == 0
                                        ? null
                                        : Forms.asGiven(arguments, rowType(arguments.types()), Access::row)),
                        function("named_struct", "name, value, ...", "A row whose fields have these literal names.")
                                .acceptsNulls()
                                .ignoresZone()
                                .resolver(MapFunctions::bindNamedRow),
                        FunctionDefinition.scalar(OperatorNames.MAP, FunctionCategory.MAP)
                                .describeSyntax(
                                        "map(key, value, ...), map(keys, values)",
                                        "A map of keys and values in turn, or of an array of each. Keys must be distinct and not null.")
                                .acceptsNulls()
                                .resolver(MapFunctions::bindFromArrays)
                                .resolver(MapFunctions::bindFromPairs),
                        function("map_from_arrays", "keys, values", "A map of an array of each.")
                                .resolver(MapFunctions::bindFromArrays),
                        function("map_from_entries", "array", "A map of an array of rows of a key and a value.")
                                .resolver(MapFunctions::bindFromEntries),
                        function(
                                        "split_to_map",
                                        "string, entry_delimiter, key_delimiter",
                                        "A map of text such as `'a=1,b=2'`.")
                                .aliases("str_to_map")
                                .form(
                                        Collections.nCopies(3, DataType.VARCHAR),
                                        DataType.map(DataType.VARCHAR, DataType.VARCHAR),
                                        Kernels.perRow(MapFunctions::split)),
                        function("map_keys", "map", "An array of the keys.")
                                .resolver(ofMap(map -> map.childType(0), call -> Access.mapPart(call, 0))),
                        function("map_values", "map", "An array of the values.")
                                .resolver(ofMap(map -> map.childType(1), call -> Access.mapPart(call, 1))),
                        function("map_entries", "map", "An array of rows of a `key` and a `value`.")
                                .resolver(ofMap(DataType::elementType, Kernels.RELABEL)),
                        function("map_contains_key", "map, key", "Whether it has the key.")
                                .aliases("map_contains")
                                .resolver(arguments -> bindLookup(
                                        arguments,
                                        map -> BOOLEAN,
                                        Kernels.perRow(
                                                row -> index(row, 0).containsKey(key(row.type(0), row.value(1)))))),
                        function("map_concat", "map, ...", "The entries of all; of those with one key, the last.")
                                .resolver(Forms.common(
                                        1,
                                        Integer.MAX_VALUE,
                                        kind -> kind == TypeKind.MAP,
                                        Kernels.perRow(MapFunctions::concatenate))))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.MAP).describe(parameters, description);
    }

    static DataType rowType(List<DataType> types) {
        return DataType.struct(IntStream.range(0, types.size())
                .mapToObj(i -> Field.of("field" + (i + 1), types.get(i)))
                .toList());
    }

    static @Nullable Binding bindValue(Arguments arguments) {
        return bindLookup(arguments, map -> map.childType(1), Access::mapValue);
    }

    private static @Nullable Binding bindLookup(
            Arguments arguments, UnaryOperator<DataType> resultOfMap, Kernel kernel) {
        if (arguments.count() != 2 || arguments.kind(0) != TypeKind.MAP) {
            return null;
        }
        DataType map = arguments.type(0);
        return TypeRules.commonSupertype(map.childType(0), arguments.type(1))
                .map(key ->
                        new Binding(List.of(DataType.map(key, map.childType(1)), key), resultOfMap.apply(map), kernel))
                .orElse(null);
    }

    private static Resolver ofMap(UnaryOperator<DataType> elementOfMap, Kernel kernel) {
        return arguments -> arguments.count() == 1 && arguments.kind(0) == TypeKind.MAP
                ? Forms.asGiven(
                        arguments,
                        DataType.array(elementOfMap.apply(arguments.type(0)).plain()),
                        kernel)
                : null;
    }

    private static @Nullable Binding bindNamedRow(Arguments arguments) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < arguments.count(); i += 2) {
            if (i + 1 == arguments.count() || !(arguments.constant(i) instanceof String name)) {
                return null;
            }
            fields.add(Field.of(name, arguments.type(i + 1)));
        }
        return fields.isEmpty()
                ? null
                : Forms.asGiven(
                        arguments, DataType.struct(fields), Kernels.perRow(row -> everyOther(row.valuesFrom(1))));
    }

    private static @Nullable Binding bindFromArrays(Arguments arguments) {
        if (arguments.count() != 2 || arguments.kind(0) != TypeKind.ARRAY || arguments.kind(1) != TypeKind.ARRAY) {
            return null;
        }
        DataType map =
                DataType.map(arguments.type(0).childType(0), arguments.type(1).childType(0));
        return Forms.asGiven(
                arguments,
                map,
                Kernels.perRow(row -> row.isNull(0) || row.isNull(1) ? null : entries(map, row.list(0), row.list(1))));
    }

    private static @Nullable Binding bindFromPairs(Arguments arguments) {
        List<DataType> types = arguments.types();
        Optional<DataType> key = TypeRules.commonSupertype(everyOther(types));
        Optional<DataType> value =
                TypeRules.commonSupertype(everyOther(types.stream().skip(1).toList()));
        if (types.size() % 2 != 0 || key.isEmpty() || value.isEmpty()) {
            return null;
        }
        DataType map = DataType.map(key.get(), value.get());
        return new Binding(
                IntStream.range(0, types.size())
                        .mapToObj(i -> map.childType(i % 2))
                        .toList(),
                map,
                Kernels.perRow(row -> entries(map, everyOther(row.valuesFrom(0)), everyOther(row.valuesFrom(1)))));
    }

    private static @Nullable Binding bindFromEntries(Arguments arguments) {
        DataType entry = arguments.count() == 1 && arguments.kind(0) == TypeKind.ARRAY
                ? arguments.type(0).childType(0)
                : DataType.NULL;
        if (entry.kind() != TypeKind.STRUCT || entry.children().size() != 2) {
            return null;
        }
        DataType map = DataType.map(entry.childType(0), entry.childType(1));
        return Forms.asGiven(arguments, map, FROM_ENTRIES);
    }

    private static <T extends @Nullable Object> List<T> everyOther(List<T> values) {
        List<T> chosen = new ArrayList<>();
        for (int i = 0; i < values.size(); i += 2) {
            chosen.add(values.get(i));
        }
        return chosen;
    }

    private static List<@Nullable Object> part(List<@Nullable Object> entries, int index) {
        List<@Nullable Object> parts = new ArrayList<>();
        entries.forEach(entry -> parts.add(entry == null ? null : ((List<?>) entry).get(index)));
        return parts;
    }

    private static @Nullable Object key(DataType map, @Nullable Object key) {
        return NestedComparison.key(map.childType(0), key);
    }

    private static Object entries(DataType map, List<?> keys, List<?> values) {
        if (keys.size() != values.size()) {
            throw Kernels.invalid("A map cannot have " + keys.size() + " keys and " + values.size() + " values");
        }
        Map<@Nullable Object, Object> entries = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            Object key = keys.get(i);
            if (key == null) {
                throw Kernels.invalid("The key of a map cannot be null");
            }
            if (entries.put(key(map, key), Arrays.asList(key, values.get(i))) != null) {
                throw Kernels.invalid("A map cannot have the key "
                        + Kernels.abbreviate(ValueText.literal(map.childType(0), key)) + " twice");
            }
        }
        return List.copyOf(entries.values());
    }

    /** The entries of a map argument, by their keys. */
    private static Map<@Nullable Object, Object> index(Row row, int argument) {
        Map<@Nullable Object, Object> entries = new LinkedHashMap<>();
        for (Object entry : (List<?>) row.value(argument)) {
            entries.put(key(row.type(argument), ((List<?>) entry).get(0)), entry);
        }
        return entries;
    }

    private static Object concatenate(Row row) {
        Map<@Nullable Object, Object> entries = new LinkedHashMap<>();
        for (int i = 0; i < row.count(); i++) {
            entries.putAll(index(row, i));
        }
        return List.copyOf(entries.values());
    }

    private static Object split(Row row) {
        if (row.string(1).isEmpty() || row.string(2).isEmpty()) {
            throw Kernels.invalid("A delimiter cannot be empty");
        }
        List<String> keys = new ArrayList<>();
        List<String> values = new ArrayList<>();
        String text = row.string(0);
        SizeLimits.checkSearch(
                text.length(), Math.max(row.string(1).length(), row.string(2).length()));
        String separator = row.string(1);
        for (int start = 0; start < text.length(); ) {
            int end = text.indexOf(separator, start);
            String entry = text.substring(start, end < 0 ? text.length() : end);
            start += entry.length() + separator.length();
            SizeLimits.checkElements(keys.size());
            int delimiter = entry.indexOf(row.string(2));
            if (delimiter >= 0) {
                keys.add(entry.substring(0, delimiter));
                values.add(entry.substring(delimiter + row.string(2).length()));
            } else if (!entry.isEmpty()) {
                throw Kernels.invalid("The entry '" + Kernels.abbreviate(entry) + "' has no '"
                        + Kernels.abbreviate(row.string(2)) + "'");
            }
        }
        return entries(row.call().resultType(), keys, values);
    }
}
