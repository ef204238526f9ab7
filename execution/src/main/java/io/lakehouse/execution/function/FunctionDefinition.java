package io.lakehouse.execution.function;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that is known about a function: the one source for validation, execution, JDBC metadata and the reference page.
 *
 * @param name in lower case
 * @param jdbcNames its names in JDBC's {@code {fn ..}} escape, in upper case
 * @param usage how it is called, such as {@code lpad(string, length [, padding])}
 * @param strict whether a null in any argument gives null
 * @param canFail whether some arguments of the right types raise an error
 * @param ignoresZone whether it treats instants as opaque values, with no regard to the session's time zone
 * @param lambdas null unless it takes lambdas
 */
public record FunctionDefinition(
        String name,
        List<String> aliases,
        FunctionKind kind,
        FunctionCategory category,
        List<String> jdbcNames,
        String usage,
        String description,
        Determinism determinism,
        boolean strict,
        boolean canFail,
        boolean ignoresZone,
        @Nullable LambdaSignature lambdas,
        Resolver resolver) {

    /** Starts a scalar function that is deterministic and strict, and may fail. */
    public static Builder scalar(String name, FunctionCategory category) {
        return new Builder(name, FunctionKind.SCALAR, category);
    }

    public static Builder aggregate(String name) {
        return new Builder(name, FunctionKind.AGGREGATE, FunctionCategory.AGGREGATE).acceptsNulls();
    }

    public static Builder window(String name) {
        return new Builder(name, FunctionKind.WINDOW, FunctionCategory.WINDOW).acceptsNulls();
    }

    public Optional<BoundFunction> tryResolve(Arguments arguments) {
        return Optional.ofNullable(resolver.resolve(arguments))
                .map(form -> new BoundFunction(this, form.argumentTypes(), form.resultType(), form.implementation()));
    }

    /** The form for these arguments, or an error that shows how the function is called. */
    public BoundFunction resolve(Arguments arguments) {
        return tryResolve(arguments)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.INVALID_STATEMENT,
                        "Cannot apply '" + name + "' to " + arguments + ". Usage: " + usage));
    }

    /** Collects a definition. Forms are tried in the order in which they were added, so put narrow types first. */
    public static final class Builder {
        private final String name;
        private final FunctionKind kind;
        private final FunctionCategory category;
        private final List<Resolver> resolvers = new ArrayList<>();
        private final List<Binding> fixedForms = new ArrayList<>();
        private List<String> aliases = List.of();
        private List<String> jdbcNames = List.of();
        private String usage = "";
        private String description = "";
        private Determinism determinism = Determinism.DETERMINISTIC;
        private boolean strict = true;
        private boolean canFail = true;
        private boolean ignoresZone;
        private @Nullable LambdaSignature lambdas;

        private Builder(String name, FunctionKind kind, FunctionCategory category) {
            this.name = name;
            this.kind = kind;
            this.category = category;
        }

        public Builder aliases(String... names) {
            aliases = List.of(names);
            return this;
        }

        public Builder jdbc(String... names) {
            jdbcNames = List.of(names);
            return this;
        }

        /** Sets the usage to the name followed by these parameters in brackets. */
        public Builder describe(String parameters, String text) {
            return describeSyntax(name + "(" + parameters + ")", text);
        }

        /** For operators, and functions with a syntax of their own. */
        public Builder describeSyntax(String syntax, String text) {
            usage = syntax;
            description = text;
            return this;
        }

        public Builder determinism(Determinism newDeterminism) {
            determinism = newDeterminism;
            return this;
        }

        /** The implementation sees null arguments, and decides itself what they give. */
        public Builder acceptsNulls() {
            strict = false;
            return this;
        }

        public Builder neverFails() {
            canFail = false;
            return this;
        }

        public Builder ignoresZone() {
            ignoresZone = true;
            return this;
        }

        public Builder lambdas(LambdaSignature signature) {
            lambdas = signature;
            return acceptsNulls();
        }

        /** Adds a form with fixed types. */
        public Builder form(List<DataType> argumentTypes, DataType resultType, FunctionImplementation implementation) {
            Binding form = new Binding(argumentTypes, resultType, implementation);
            fixedForms.add(form);
            return resolver(arguments -> form.accepts(arguments) ? form : null);
        }

        /** Adds forms whose types depend on the arguments. */
        public Builder resolver(Resolver resolver) {
            resolvers.add(resolver);
            return this;
        }

        public FunctionDefinition build() {
            return new FunctionDefinition(
                    name,
                    aliases,
                    kind,
                    category,
                    jdbcNames,
                    usage,
                    description,
                    determinism,
                    strict,
                    canFail,
                    ignoresZone,
                    lambdas,
                    this::firstMatch);
        }

        private @Nullable Binding firstMatch(Arguments arguments) {
            for (Resolver resolver : resolvers) {
                Binding form = resolver.resolve(arguments);
                if (form != null) {
                    return form;
                }
            }
            // Text is read as the last form's type, the widest, so that nothing in it is lost.
            return fixedForms.stream()
                    .filter(form -> form.acceptsText(arguments))
                    .reduce((earlier, later) -> later)
                    .orElse(null);
        }
    }
}
