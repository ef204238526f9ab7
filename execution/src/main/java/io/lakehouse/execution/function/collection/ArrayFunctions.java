package io.lakehouse.execution.function.collection;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.BOOLEAN;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static java.util.stream.Collectors.joining;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.comparison.NestedComparison;
import io.lakehouse.execution.function.json.VariantFunctions;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.type.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on arrays. Searches and set operations take null as a value like any other, unless they say not. */
public final class ArrayFunctions {
    private static final UnaryOperator<DataType> SAME = UnaryOperator.identity();

    private static final Resolver CONCATENATE =
            ArrayForms.arrays(Integer.MAX_VALUE, SAME, row -> flatten(row.valuesFrom(0)));
    private static final Resolver APPEND = ArrayForms.withElement(0, SAME, row -> withElement(row, 0, false));
    private static final Resolver PREPEND = ArrayForms.withElement(1, SAME, row -> withElement(row, 1, true));

    private ArrayFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(construction(), searches(), edits(), sets())
                .flatMap(List::stream)
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    /** The forms of {@code ||} on arrays. */
    public static @Nullable Binding concatenation(Arguments arguments) {
        if (arguments.types().stream().noneMatch(type -> type.kind() == TypeKind.ARRAY)) {
            return null;
        }
        return Stream.of(CONCATENATE, APPEND, PREPEND)
                .map(resolver -> resolver.resolve(arguments))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.ARRAY).describe(parameters, description);
    }

    private static List<FunctionDefinition.Builder> construction() {
        return List.of(
                FunctionDefinition.scalar(OperatorNames.ARRAY, FunctionCategory.ARRAY)
                        .describeSyntax("ARRAY[value, ...]", "An array of the values.")
                        .aliases("list_value")
                        .acceptsNulls()
                        .ignoresZone()
                        .resolver(arguments -> TypeRules.commonSupertype(arguments.types())
                                .map(element -> Forms.allAs(element, arguments, DataType.array(element), Access::array))
                                .orElse(null)),
                function("array_repeat", "value, count", "An array of the value, `count` times.")
                        .acceptsNulls()
                        .resolver(arguments -> arguments.count() != 2
                                ? null
                                : Forms.checked(
                                        arguments,
                                        List.of(arguments.type(0), BIGINT),
                                        DataType.array(arguments.type(0)),
                                        Kernels.perRow(ArrayFunctions::repeat))),
                function(
                                "sequence",
                                "first, last [, step]",
                                "The integers, dates or timestamps from one to the other. The step of the latter two is an interval.")
                        .resolver(Sequences::resolve));
    }

    private static List<FunctionDefinition.Builder> searches() {
        return List.of(
                function(
                                OperatorNames.SUBSCRIPT,
                                "container, index",
                                "Also `container[index]`. An array's element from 1, or from the end if negative; a map's value; a variant's element or field. Null if there is none.")
                        .aliases("try_element_at", "list_extract")
                        .ignoresZone()
                        .resolver(ArrayFunctions::bindElement)
                        .resolver(MapFunctions::bindValue)
                        .resolver(VariantFunctions::bindMember),
                function("cardinality", "container", "The number of an array's elements or a map's entries.")
                        .aliases("size", "array_size")
                        .neverFails()
                        .resolver(ArrayFunctions::bindCardinality),
                function("array_length", "array [, 1]", "The number of elements.")
                        .resolver(arguments -> arguments.count() == 2 && Objects.equals(arguments.constant(1), 1)
                                ? ArrayForms.array(1, List.of(BIGINT), array -> BIGINT, row ->
                                                (long) row.list(0).size())
                                        .resolve(arguments)
                                : bindCardinality(arguments)),
                function(
                                "contains",
                                "array, value",
                                "`value IN` the elements. On two strings, whether the first holds the second.")
                        .aliases("array_contains", "list_contains")
                        .form(
                                List.of(VARCHAR, VARCHAR),
                                BOOLEAN,
                                Kernels.perRow(row -> row.string(0).contains(row.string(1))))
                        .resolver(ArrayForms.withElement(0, array -> BOOLEAN, ArrayFunctions::contains)),
                function("array_position", "array, value", "The first position of a value from 1, or 0.")
                        .resolver(ArrayForms.withElement(0, array -> BIGINT, row -> position(row) + 1L)),
                function("array_min", "array", "The lowest element that is not null.")
                        .aliases("list_min")
                        .resolver(ArrayForms.ordered(
                                List.of(),
                                DataType::elementType,
                                row -> row.list(0).stream()
                                        .filter(Objects::nonNull)
                                        .min(Values::compare)
                                        .orElse(null))),
                function("array_max", "array", "The highest element that is not null.")
                        .aliases("list_max")
                        .resolver(ArrayForms.ordered(
                                List.of(),
                                DataType::elementType,
                                row -> row.list(0).stream()
                                        .filter(Objects::nonNull)
                                        .max(Values::compare)
                                        .orElse(null))));
    }

    private static List<FunctionDefinition.Builder> edits() {
        return List.of(
                function("array_concat", "array, ...", "The arrays, one after another.")
                        .aliases("array_cat", "list_concat")
                        .resolver(CONCATENATE),
                function("array_append", "array, value", "With the value added at the end.")
                        .aliases("list_append")
                        .acceptsNulls()
                        .resolver(APPEND),
                function(
                                "array_prepend",
                                "value, array",
                                "With the value added at the start. The arguments may come in either order.")
                        .aliases("list_prepend")
                        .acceptsNulls()
                        .resolver(PREPEND)
                        .resolver(ArrayForms.withElement(0, SAME, row -> withElement(row, 0, true))),
                function("array_remove", "array, value", "Without the elements that equal the value.")
                        .acceptsNulls()
                        .resolver(ArrayForms.withElement(
                                0, SAME, row -> row.isNull(0) ? null : without(row, key(row, row.valueOrNull(1))))),
                function("array_compact", "array", "Without its nulls.")
                        .resolver(ArrayForms.array(SAME, row -> without(row, null))),
                function("array_sort", "array [, ascending]", "Sorted, with nulls last.")
                        .aliases("list_sort", "sort_array")
                        .resolver(ArrayForms.ordered(List.of(BOOLEAN), SAME, ArrayFunctions::sort)),
                function("reverse", "array", "An array's elements, or a string's characters, backwards.")
                        .aliases("array_reverse", "list_reverse")
                        .form(
                                List.of(VARCHAR),
                                VARCHAR,
                                Kernels.perRow(row -> new StringBuilder(row.string(0))
                                        .reverse()
                                        .toString()))
                        .resolver(ArrayForms.array(SAME, ArrayFunctions::reverse)),
                function(
                                "slice",
                                "array, start, length",
                                "The elements from a position counted from 1; a negative one counts from the end.")
                        .resolver(ArrayForms.array(2, List.of(BIGINT, BIGINT), SAME, ArrayFunctions::slice)),
                function(
                                "array_slice",
                                "array, first, last",
                                "Also `array[first:last]`. The elements between two positions, both included; a negative one counts from the end.")
                        .resolver(ArrayForms.array(2, List.of(BIGINT, BIGINT), SAME, ArrayFunctions::between)),
                function("trim_array", "array, count", "Without its last `count` elements.")
                        .resolver(ArrayForms.array(1, List.of(BIGINT), SAME, ArrayFunctions::trim)),
                function("flatten", "array", "An array of arrays as one array.")
                        .resolver(arguments -> arguments.count() == 1
                                        && ArrayForms.elementType(arguments.type(0))
                                                .filter(type -> type.kind() == TypeKind.ARRAY)
                                                .isPresent()
                                ? Forms.asGiven(
                                        arguments,
                                        arguments.type(0).childType(0),
                                        Kernels.perRow(row -> flatten(row.list(0))))
                                : null),
                function(
                                "zip",
                                "array, ...",
                                "An array of rows of the elements at each position, with null where an array is shorter.")
                        .aliases("arrays_zip")
                        .resolver(ArrayFunctions::bindZip),
                function(
                                "array_join",
                                "array, separator [, null_text]",
                                "The elements as text, leaving out nulls unless they are given a text.")
                        .aliases("array_to_string")
                        .resolver(ArrayForms.array(
                                1, List.of(VARCHAR, VARCHAR), array -> VARCHAR, ArrayFunctions::join)));
    }

    private static List<FunctionDefinition.Builder> sets() {
        return List.of(
                function("array_distinct", "array", "Each element once, in order of first appearance.")
                        .resolver(ArrayForms.array(SAME, row -> distinct(row, row.list(0), key -> true))),
                function("array_union", "array, other", "The distinct elements of both.")
                        .resolver(ArrayForms.arrays(
                                2, SAME, row -> distinct(row, flatten(row.valuesFrom(0)), key -> true))),
                function("array_intersect", "array, other", "The distinct elements that the other has too.")
                        .resolver(
                                ArrayForms.arrays(2, SAME, row -> distinct(row, row.list(0), keys(row, 1)::contains))),
                function("array_except", "array, other", "The distinct elements that the other lacks.")
                        .resolver(ArrayForms.arrays(
                                2, SAME, row -> distinct(row, row.list(0), Predicate.not(keys(row, 1)::contains)))),
                function(
                                "arrays_overlap",
                                "array, other",
                                "Whether they share an element; null if only a null might be it.")
                        .aliases("&&")
                        .resolver(ArrayForms.arrays(2, array -> BOOLEAN, ArrayFunctions::overlap)),
                function(
                                "array_has_all",
                                "array, other",
                                "Whether every element of the other equals one of its own; a null equals none.")
                        .aliases("@>")
                        .resolver(ArrayForms.arrays(
                                2,
                                array -> BOOLEAN,
                                row -> !keys(row, 1).contains(null)
                                        && keys(row, 0).containsAll(keys(row, 1)))));
    }

    private static @Nullable Binding bindElement(Arguments arguments) {
        return arguments.count() != 2
                ? null
                : ArrayForms.elementType(arguments.type(0))
                        .map(element -> Forms.checked(
                                arguments, List.of(DataType.array(element), BIGINT), element, Access::arrayElement))
                        .orElse(null);
    }

    private static @Nullable Binding bindCardinality(Arguments arguments) {
        boolean isContainer = arguments.count() == 1
                && (arguments.type(0).layout() == Layout.LIST || arguments.kind(0) == TypeKind.NULL);
        return isContainer ? Forms.asGiven(arguments, BIGINT, Access::cardinality) : null;
    }

    private static @Nullable Binding bindZip(Arguments arguments) {
        if (arguments.count() == 0 || !arguments.types().stream().allMatch(type -> type.kind() == TypeKind.ARRAY)) {
            return null;
        }
        DataType result = DataType.array(MapFunctions.rowType(
                arguments.types().stream().map(DataType::elementType).toList()));
        return Forms.asGiven(arguments, result, Kernels.perRow(row -> {
            List<List<@Nullable Object>> arrays = new ArrayList<>();
            int longest = 0;
            for (int i = 0; i < row.count(); i++) {
                arrays.add(row.list(i));
                longest = Math.max(longest, arrays.get(i).size());
                SizeLimits.checkBytes((long) row.count() * Long.BYTES, longest);
            }
            return IntStream.range(0, longest)
                    .mapToObj(i -> arrays.stream()
                            .map(array -> i < array.size() ? array.get(i) : null)
                            .toList())
                    .toList();
        }));
    }

    private static @Nullable Object key(Row row, @Nullable Object element) {
        return NestedComparison.key(row.type(0).childType(0), element);
    }

    private static Set<@Nullable Object> keys(Row row, int index) {
        Set<@Nullable Object> keys = new HashSet<>();
        row.list(index).forEach(element -> keys.add(key(row, element)));
        return keys;
    }

    private static @Nullable Object repeat(Row row) {
        return row.isNull(1)
                ? null
                : Collections.nCopies(SizeLimits.checkElements(Math.max(0, row.integer(1))), row.valueOrNull(0));
    }

    private static int position(Row row) {
        List<@Nullable Object> keys = row.list(0);
        keys.replaceAll(element -> key(row, element));
        return keys.indexOf(key(row, row.value(1)));
    }

    private static @Nullable Boolean contains(Row row) {
        if (position(row) >= 0) {
            return true;
        }
        return row.list(0).contains(null) ? null : false;
    }

    private static @Nullable Boolean overlap(Row row) {
        Set<@Nullable Object> left = keys(row, 0);
        Set<@Nullable Object> right = keys(row, 1);
        if (left.stream().anyMatch(key -> key != null && right.contains(key))) {
            return true;
        }
        boolean mightOverlap = !left.isEmpty() && !right.isEmpty() && (left.contains(null) || right.contains(null));
        return mightOverlap ? null : false;
    }

    private static @Nullable Object withElement(Row row, int arrayIndex, boolean atStart) {
        if (row.isNull(arrayIndex)) {
            return null;
        }
        List<@Nullable Object> elements = row.list(arrayIndex);
        elements.add(atStart ? 0 : elements.size(), row.valueOrNull(1 - arrayIndex));
        return elements;
    }

    private static Object without(Row row, @Nullable Object removedKey) {
        List<@Nullable Object> elements = row.list(0);
        elements.removeIf(element -> Objects.equals(key(row, element), removedKey));
        return elements;
    }

    private static Object distinct(Row row, List<@Nullable Object> elements, Predicate<@Nullable Object> keepsKey) {
        Set<@Nullable Object> seen = new HashSet<>();
        List<@Nullable Object> kept = new ArrayList<>();
        for (Object element : elements) {
            Object key = key(row, element);
            if (keepsKey.test(key) && seen.add(key)) {
                kept.add(element);
            }
        }
        return kept;
    }

    private static List<@Nullable Object> flatten(List<@Nullable Object> arrays) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object array : arrays) {
            if (array != null) {
                elements.addAll((List<?>) array);
                SizeLimits.checkElements(elements.size());
            }
        }
        return elements;
    }

    private static Object sort(Row row) {
        Comparator<Object> ascending = Values::compare;
        List<@Nullable Object> elements = row.list(0);
        elements.sort(
                Comparator.nullsLast(row.count() == 1 || (Boolean) row.value(1) ? ascending : ascending.reversed()));
        return elements;
    }

    private static Object reverse(Row row) {
        List<@Nullable Object> elements = row.list(0);
        Collections.reverse(elements);
        return elements;
    }

    private static Object slice(Row row) {
        List<@Nullable Object> elements = row.list(0);
        long start = row.integer(1);
        long length = row.integer(2);
        if (start == 0 || length < 0) {
            throw Kernels.invalid(
                    "Cannot take " + length + " elements from position " + start + ": arrays count from 1");
        }
        long first = start < 0 ? elements.size() + start : start - 1;
        return first < 0
                ? List.of()
                : elements.stream().skip(first).limit(length).toList();
    }

    private static Object between(Row row) {
        List<@Nullable Object> elements = row.list(0);
        long from = Math.max(0, row.integer(1) < 0 ? elements.size() + row.integer(1) : row.integer(1) - 1);
        long to = Math.min(elements.size(), row.integer(2) < 0 ? elements.size() + row.integer(2) + 1 : row.integer(2));
        return from < to ? elements.subList((int) from, (int) to) : List.of();
    }

    private static Object trim(Row row) {
        List<@Nullable Object> elements = row.list(0);
        long count = row.integer(1);
        if (count < 0 || count > elements.size()) {
            throw Kernels.invalid("Cannot trim " + count + " elements from an array of " + elements.size());
        }
        return elements.subList(0, elements.size() - (int) count);
    }

    private static String join(Row row) {
        List<@Nullable Object> elements = row.list(0);
        String nullText = row.stringOr(2, "");
        SizeLimits.checkBytes((long) row.string(1).length() + nullText.length(), elements.size());
        return elements.stream()
                .filter(element -> element != null || row.count() > 2)
                .map(element -> element == null
                        ? nullText
                        : ValueText.format(row.type(0).childType(0), element, row.zone()))
                .collect(joining(row.string(1)));
    }
}
