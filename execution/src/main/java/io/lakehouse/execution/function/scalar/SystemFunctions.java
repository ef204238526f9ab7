package io.lakehouse.execution.function.scalar;

import static io.lakehouse.storage.type.DataType.VARCHAR;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.EvaluationContext;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.product.Product;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.ConstantVector;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that tell about a value's type or the session, or stand apart from any family. */
final class SystemFunctions {
    private SystemFunctions() {}

    static List<FunctionDefinition> all() {
        return Stream.of(
                        function("typeof", "value", "The name of the value's type.")
                                .aliases("pg_typeof")
                                .acceptsNulls()
                                .neverFails()
                                .ignoresZone()
                                .resolver(SystemFunctions::bindTypeName),
                        function("uuid", "", "A random UUID.")
                                .aliases("gen_random_uuid")
                                .determinism(Determinism.VOLATILE)
                                .neverFails()
                                .form(List.of(), DataType.UUID, Kernels.perRow(row -> Bytes.of(UUID.randomUUID()))),
                        session("current_user", "The connection's user name.", EvaluationContext::user)
                                .aliases("session_user", "user")
                                .jdbc("USER"),
                        session(
                                        "current_catalog",
                                        "The catalog in which unqualified names are found.",
                                        EvaluationContext::catalog)
                                .aliases("current_database", "database")
                                .jdbc("DATABASE"),
                        session(
                                "current_schema",
                                "The schema in which unqualified names are found.",
                                EvaluationContext::schema),
                        function("version", "", "The name and version of the engine.")
                                .neverFails()
                                .form(List.of(), VARCHAR, Kernels.perRow(row -> Product.NAME + " " + Product.VERSION)),
                        function("fail", "message", "Raises an error, for checks inside CASE.")
                                .aliases("raise_error", "error")
                                .determinism(Determinism.VOLATILE)
                                .form(List.of(VARCHAR), DataType.NULL, Kernels.perRow(row -> {
                                    throw Kernels.invalid(row.string(0));
                                })))
                .map(FunctionDefinition.Builder::build)
                .toList();
    }

    private static FunctionDefinition.Builder function(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.SYSTEM).describe(parameters, description);
    }

    private static FunctionDefinition.Builder session(
            String name, String description, Function<EvaluationContext, String> fact) {
        return function(name, "", description)
                .determinism(Determinism.PER_STATEMENT)
                .neverFails()
                .form(
                        List.of(),
                        VARCHAR,
                        Kernels.perRow(row -> fact.apply(row.call().context())));
    }

    private static @Nullable Binding bindTypeName(Arguments arguments) {
        return arguments.count() == 1
                ? Forms.asGiven(
                        arguments,
                        VARCHAR,
                        call -> ConstantVector.of(VARCHAR, arguments.type(0).toString(), call.size()))
                : null;
    }
}
