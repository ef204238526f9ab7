package io.lakehouse.execution.function.json;

import static io.lakehouse.storage.type.DataType.BIGINT;
import static io.lakehouse.storage.type.DataType.BOOLEAN;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static io.lakehouse.storage.type.DataType.VARIANT;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.cast.ValueCast;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.variant.Variant;
import io.lakehouse.storage.variant.VariantJson;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on VARIANT. */
public final class VariantFunctions {
    private VariantFunctions() {}

    public static List<FunctionDefinition> all() {
        return Stream.of(
                        function("parse_json", "string", "The variant that JSON text stands for.")
                                .form(
                                        List.of(VARCHAR),
                                        VARIANT,
                                        Kernels.perRow(row -> VariantJson.parse(row.string(0)))),
                        function("try_parse_json", "string", "As `parse_json`, but null if the text is not JSON.")
                                .form(
                                        List.of(VARCHAR),
                                        VARIANT,
                                        Kernels.perRow(row -> JsonValue.tryParse(row.string(0)) == null
                                                ? null
                                                : VariantJson.parse(row.string(0)))),
                        function(
                                        "variant_get",
                                        "variant, path [, type]",
                                        "The value at a path such as `'$.items[0]'`, cast to the type that a literal such as `'int'` names; null if there is none.")
                                .determinism(Determinism.PER_STATEMENT)
                                .resolver(arguments -> bindGet(
                                        arguments,
                                        row -> ValueCast.cast(
                                                VARIANT, row.call().resultType(), atPath(row), row.zone()))),
                        function(
                                        "try_variant_get",
                                        "variant, path [, type]",
                                        "As `variant_get`, but null if the cast fails.")
                                .determinism(Determinism.PER_STATEMENT)
                                .resolver(arguments -> bindGet(
                                        arguments,
                                        row -> ValueCast.tryCast(
                                                VARIANT, row.call().resultType(), atPath(row), row.zone()))),
                        function("is_variant_null", "variant", "Whether it is JSON's null, which is not SQL's.")
                                .acceptsNulls()
                                .form(
                                        List.of(VARIANT),
                                        BOOLEAN,
                                        Kernels.perRow(row ->
                                                !row.isNull(0) && variant(row).shape() == Variant.Shape.NULL)),
                        function("variant_typeof", "variant", "`OBJECT`, `ARRAY`, or the type of a scalar.")
                                .form(List.of(VARIANT), VARCHAR, Kernels.perRow(row -> typeName(variant(row)))))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    /** {@code variant['field']}, and {@code variant[index]} counted as in an array. */
    public static @Nullable Binding bindMember(Arguments arguments) {
        if (arguments.count() != 2 || arguments.kind(0) != TypeKind.VARIANT) {
            return null;
        }
        if (arguments.kind(1) == TypeKind.VARCHAR) {
            return Forms.asGiven(
                    arguments, VARIANT, Kernels.perRow(row -> box(variant(row).field(row.string(1)))));
        }
        return Forms.checked(arguments, List.of(VARIANT, BIGINT), VARIANT, Kernels.perRow(row -> {
            Variant array = variant(row);
            return box(array.element(row.integer(1) < 0 ? array.size() + row.integer(1) : row.integer(1) - 1));
        }));
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.VARIANT).describe(parameters, description);
    }

    private static @Nullable Binding bindGet(Arguments arguments, Kernels.RowFunction function) {
        if (arguments.count() == 3 && arguments.constant(2) instanceof String typeName) {
            return Forms.checked(
                    arguments, List.of(VARIANT, VARCHAR, VARCHAR), TypeNames.parse(typeName), Kernels.perRow(function));
        }
        return Forms.checked(arguments, List.of(VARIANT, VARCHAR), VARIANT, Kernels.perRow(function));
    }

    private static Variant variant(Row row) {
        return Variant.of((Bytes) row.value(0));
    }

    private static @Nullable Bytes atPath(Row row) {
        return box(row.prepared(1, JsonPath.class, JsonPath::parse).find(variant(row)));
    }

    private static @Nullable Bytes box(@Nullable Variant value) {
        return value == null ? null : value.toBytes();
    }

    private static String typeName(Variant value) {
        return switch (value.shape()) {
            case OBJECT, ARRAY -> value.shape().name();
            case NULL, SCALAR -> value.scalarType().toString();
        };
    }
}
