package io.lakehouse.execution.function.json;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.BOOLEAN;
import static io.lakehouse.storage.type.DataType.INTEGER;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static io.lakehouse.storage.type.DataType.VARIANT;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonToken;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.Resolver;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.text.JsonText;
import io.lakehouse.storage.text.NumberText;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on JSON, which is held as VARCHAR. Those that look inside give null for text that is not JSON. */
public final class JsonFunctions {
    private static final JsonPath ROOT = new JsonPath(List.of());

    private JsonFunctions() {}

    /** What a function gives for the value at its path. */
    @FunctionalInterface
    private interface Reading {
        @Nullable
        Object apply(JsonValue value);
    }

    public static List<FunctionDefinition> all() {
        return Stream.of(
                        function(
                                        "json_extract",
                                        "json, path",
                                        "The JSON at a path such as `'$.items[0].name'`, or at one field name or index from 0; null if there is none.")
                                .aliases("json_query", "->")
                                .resolver(atPath(2, VARCHAR, JsonValue::compact)),
                        function(
                                        "json_extract_scalar",
                                        "json, path",
                                        "The string, number or boolean at a path, as plain text.")
                                .aliases("json_value")
                                .resolver(atPath(
                                        2, VARCHAR, value -> value.token().isStructStart() ? null : value.unquoted())),
                        function(
                                        "json_extract_string",
                                        "json, path",
                                        "As `json_extract_scalar`, but objects and arrays give their JSON.")
                                .aliases("get_json_object", "->>")
                                .resolver(atPath(2, VARCHAR, JsonValue::unquoted)),
                        function(
                                        "json_extract_path",
                                        "json, step, ...",
                                        "The JSON that is reached by field names and indexes, given one by one or as an array.")
                                .aliases("jsonb_extract_path", "json_array_get", "#>")
                                .resolver(bySteps(JsonValue::compact)),
                        function(
                                        "json_extract_path_text",
                                        "json, step, ...",
                                        "As `json_extract_path`, but a string loses its quotes.")
                                .aliases("jsonb_extract_path_text", "#>>")
                                .resolver(bySteps(JsonValue::unquoted)),
                        function("json_exists", "json, path", "Whether there is a value at the path.")
                                .resolver(arguments -> bind(arguments, 2, BOOLEAN, row -> find(row) != null)),
                        function("json_array_length", "json [, path]", "The number of an array's elements.")
                                .aliases("jsonb_array_length")
                                .resolver(atPath(
                                        1,
                                        BIGINT,
                                        value ->
                                                value.token() == JsonToken.START_ARRAY ? (Object) value.size() : null)),
                        function("json_size", "json [, path]", "The number of elements or fields; 0 for a scalar.")
                                .resolver(atPath(1, BIGINT, JsonValue::size)),
                        function("json_keys", "json [, path]", "An array of the names of an object's fields.")
                                .aliases("json_object_keys")
                                .resolver(atPath(
                                        1,
                                        DataType.array(VARCHAR),
                                        value -> value.token() == JsonToken.START_OBJECT
                                                ? value.members().stream()
                                                        .map(JsonValue.Member::name)
                                                        .toList()
                                                : null)),
                        function(
                                        "json_typeof",
                                        "json [, path]",
                                        "`object`, `array`, `string`, `number`, `boolean` or `null`.")
                                .aliases("jsonb_typeof")
                                .resolver(atPath(1, VARCHAR, JsonValue::typeName)),
                        function(
                                        "json_array_contains",
                                        "json, value",
                                        "Whether an array has this string, number or boolean.")
                                .resolver(arguments -> arguments.count() == 2
                                                && TypeRules.canCoerce(arguments.type(0), VARCHAR)
                                        ? Forms.asGiven(
                                                arguments, BOOLEAN, Kernels.perRow(JsonFunctions::arrayContains))
                                        : null),
                        function("json_valid", "string", "Whether the text is JSON.")
                                .neverFails()
                                .form(
                                        List.of(VARCHAR),
                                        BOOLEAN,
                                        Kernels.perRow(row -> JsonValue.tryParse(row.string(0)) != null)),
                        function("json_parse", "string", "The JSON without white space; an error if it is not valid.")
                                .aliases("json_format", "json")
                                .form(
                                        List.of(VARCHAR),
                                        VARCHAR,
                                        Kernels.perRow(row ->
                                                JsonValue.parse(row.string(0)).compact())),
                        function("to_json", "value", "Any value, or a variant, as JSON. Rows and maps become objects.")
                                .aliases("to_jsonb", "row_to_json", "array_to_json")
                                .determinism(Determinism.PER_STATEMENT)
                                .resolver(arguments -> arguments.count() == 1
                                        ? Forms.asGiven(arguments, VARCHAR, Kernels.perRow(row -> json(row, 0)))
                                        : null),
                        function("json_array", "value, ...", "A JSON array of the values.")
                                .aliases("json_build_array", "jsonb_build_array")
                                .determinism(Determinism.PER_STATEMENT)
                                .acceptsNulls()
                                .resolver(arguments ->
                                        Forms.asGiven(arguments, VARCHAR, Kernels.perRow(JsonFunctions::array))),
                        function("json_object", "name, value, ...", "A JSON object of names and values in turn.")
                                .aliases("json_build_object", "jsonb_build_object")
                                .determinism(Determinism.PER_STATEMENT)
                                .acceptsNulls()
                                .resolver(arguments -> arguments.count() % 2 == 0
                                        ? Forms.asGiven(arguments, VARCHAR, Kernels.perRow(JsonFunctions::object))
                                        : null))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.JSON).describe(parameters, description);
    }

    private static Resolver atPath(int required, DataType resultType, Reading reading) {
        return arguments -> bind(arguments, required, resultType, row -> {
            JsonValue value = find(row);
            return value == null ? null : reading.apply(value);
        });
    }

    private static Resolver bySteps(Reading reading) {
        Kernel kernel = Kernels.perRow(row -> {
            JsonValue value = JsonValue.tryParse(row.string(0));
            for (Object step : row.type(1).kind() == TypeKind.ARRAY ? row.list(1) : row.valuesFrom(1)) {
                value = value == null || step == null ? null : value.member(step.toString());
            }
            return value == null ? null : reading.apply(value);
        });
        Resolver asArray = Forms.optional(2, List.of(VARCHAR, DataType.array(VARCHAR)), VARCHAR, kernel);
        return arguments -> arguments.count() > 1
                        && arguments.types().stream()
                                .allMatch(type -> type.kind().isInteger() || TypeRules.canCoerce(type, VARCHAR))
                ? Forms.allAs(VARCHAR, arguments, VARCHAR, kernel)
                : asArray.resolve(arguments);
    }

    /** JSON or a variant, then a path or an index. */
    private static @Nullable Binding bind(
            Arguments arguments, int required, DataType resultType, Kernels.RowFunction function) {
        if (arguments.count() < required || arguments.count() > 2) {
            return null;
        }
        DataType document = arguments.kind(0) == TypeKind.VARIANT ? VARIANT : VARCHAR;
        DataType path = arguments.kind(arguments.count() - 1).isInteger() ? INTEGER : VARCHAR;
        return Forms.checked(
                arguments, List.of(document, path).subList(0, arguments.count()), resultType, Kernels.perRow(function));
    }

    private static @Nullable JsonValue find(Row row) {
        JsonPath path = row.count() == 1 ? ROOT : path(row);
        String text = row.type(0).kind() == TypeKind.VARIANT
                ? JsonText.format(VARIANT, row.value(0), ZoneOffset.UTC)
                : row.string(0);
        JsonValue document = JsonValue.tryParse(text);
        return document == null ? null : document.find(path);
    }

    private static JsonPath path(Row row) {
        if (row.type(1).kind().isInteger()) {
            return new JsonPath(List.of(new JsonPath.Step(null, (int) row.integer(1))));
        }
        return row.prepared(
                1,
                JsonPath.class,
                text -> text.startsWith("$") || text.contains(" $")
                        ? JsonPath.parse(text)
                        : new JsonPath(List.of(new JsonPath.Step(text, 0))));
    }

    private static String json(Row row, int index) {
        return JsonText.format(row.type(index), row.valueOrNull(index), row.zone());
    }

    private static @Nullable Boolean arrayContains(Row row) {
        JsonValue array = JsonValue.tryParse(row.string(0));
        if (array == null || array.token() != JsonToken.START_ARRAY) {
            return null;
        }
        Object sought = comparable(JsonValue.parse(json(row, 1)));
        return array.members().stream()
                .anyMatch(member -> comparable(member.value()).equals(sought));
    }

    private static Object comparable(JsonValue value) {
        BigDecimal number = value.token().isNumeric() ? NumberText.parseDecimal(value.text()) : null;
        return number != null ? number.stripTrailingZeros() : Arrays.asList(value.token(), value.unquoted());
    }

    private static String array(Row row) {
        return IntStream.range(0, row.count()).mapToObj(i -> json(row, i)).collect(joining(",", "[", "]"));
    }

    private static String object(Row row) {
        StringJoiner fields = new StringJoiner(",", "{", "}");
        for (int i = 0; i < row.count(); i += 2) {
            if (row.isNull(i)) {
                throw Kernels.invalid("The name of a JSON field cannot be null");
            }
            String name = ValueText.format(row.type(i), row.value(i), row.zone());
            fields.add(JsonText.format(VARCHAR, name, row.zone()) + ":" + json(row, i + 1));
        }
        return fields.toString();
    }
}
