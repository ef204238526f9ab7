package io.lakehouse.execution.function.comparison;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Invocation;
import io.lakehouse.execution.function.kernel.Kernel;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.type.Values;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The comparison operators and the conditional functions. */
public final class ComparisonFunctions {
    private ComparisonFunctions() {}

    public static List<FunctionDefinition> all() {
        return List.of(
                comparison(OperatorNames.EQUAL, Comparison.EQUAL, "Equal.")
                        .aliases("==")
                        .build(),
                comparison(OperatorNames.NOT_EQUAL, Comparison.NOT_EQUAL, "Not equal.")
                        .aliases("!=")
                        .build(),
                comparison(OperatorNames.LESS, Comparison.LESS, "Less than.").build(),
                comparison(OperatorNames.LESS_OR_EQUAL, Comparison.LESS_OR_EQUAL, "At most.")
                        .build(),
                comparison(OperatorNames.GREATER, Comparison.GREATER, "Greater than.")
                        .build(),
                comparison(OperatorNames.GREATER_OR_EQUAL, Comparison.GREATER_OR_EQUAL, "At least.")
                        .build(),
                operator(OperatorNames.DISTINCT, "Not equal, taking null as a value.")
                        .acceptsNulls()
                        .resolver(arguments -> bind(arguments, call -> distinct(call, true)))
                        .build(),
                operator(OperatorNames.NOT_DISTINCT, "Equal, taking null as a value.")
                        .aliases("<=>")
                        .acceptsNulls()
                        .resolver(arguments -> bind(arguments, call -> distinct(call, false)))
                        .build(),
                conditional("coalesce", "value, ...", "The first value that is not null. Later ones are not evaluated.")
                        .aliases("ifnull", "nvl")
                        .jdbc("IFNULL")
                        .resolver(arguments -> choice(arguments, Kernels.perRow(ComparisonFunctions::firstValue)))
                        .build(),
                conditional("if", "condition, value [, otherwise]", "Short for a CASE with one branch.")
                        .aliases("iff", "iif")
                        .resolver(ComparisonFunctions::bindIf)
                        .build(),
                conditional("nullif", "value, other", "Null if the two are equal, else the first.")
                        .resolver(ComparisonFunctions::bindNullIf)
                        .build(),
                extreme("greatest", "highest", Comparison.GREATER, 1),
                extreme("least", "lowest", Comparison.LESS, -1));
    }

    private static FunctionDefinition.Builder operator(String name, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.OPERATOR)
                .describeSyntax("a " + name.toUpperCase(Locale.ROOT) + " b", description)
                .neverFails()
                .ignoresZone();
    }

    private static FunctionDefinition.Builder comparison(String name, Comparison comparison, String description) {
        return operator(name, description)
                .resolver(arguments ->
                        comparison.needsOrder() && !arguments.types().stream().allMatch(NestedComparison::isOrdered)
                                ? null
                                : bind(arguments, comparison));
    }

    private static FunctionDefinition.Builder conditional(String name, String parameters, String description) {
        return FunctionDefinition.scalar(name, FunctionCategory.CONDITIONAL)
                .describe(parameters, description)
                .acceptsNulls()
                .neverFails()
                .ignoresZone();
    }

    private static @Nullable Binding bind(Arguments arguments, Kernel kernel) {
        return TypeRules.comparisonType(arguments)
                .filter(type -> arguments.count() == 2)
                .map(type -> Forms.allAs(type, arguments, DataType.BOOLEAN, kernel))
                .orElse(null);
    }

    /** The type of a result that is one of the arguments. Only literal text is read as another type. */
    private static Optional<DataType> choiceType(Arguments arguments) {
        boolean textIsLiteral = IntStream.range(0, arguments.count())
                .allMatch(i -> arguments.kind(i) != TypeKind.VARCHAR || arguments.constant(i) != null);
        return textIsLiteral ? TypeRules.comparisonType(arguments) : TypeRules.commonSupertype(arguments.types());
    }

    private static @Nullable Binding choice(Arguments arguments, Kernel kernel) {
        return choiceType(arguments)
                .filter(type -> arguments.count() > 0)
                .map(type -> Forms.allAs(type, arguments, type, kernel))
                .orElse(null);
    }

    private static Vector distinct(Invocation call, boolean whenDistinct) {
        if (NestedComparison.isNeededFor(call.type(0))) {
            return Kernels.perRow(row -> whenDistinct
                            != Objects.equals(
                                    NestedComparison.key(row.type(0), row.valueOrNull(0)),
                                    NestedComparison.key(row.type(1), row.valueOrNull(1))))
                    .apply(call);
        }
        long[] bits = Comparison.EQUAL.bits(call);
        for (int word = 0; word < bits.length; word++) {
            long left = validWord(call.argument(0), word);
            long right = validWord(call.argument(1), word);
            long same = (bits[word] & left & right) | ~(left | right);
            bits[word] = whenDistinct ? ~same : same;
        }
        return call.booleanResult(bits);
    }

    private static long validWord(Vector vector, int word) {
        long[] validity = vector.validity();
        return validity == null ? -1L : validity[word];
    }

    private static @Nullable Object firstValue(Row row) {
        return row.valuesFrom(0).stream().filter(Objects::nonNull).findFirst().orElse(null);
    }

    private static @Nullable Binding bindIf(Arguments arguments) {
        if (arguments.count() < 2 || arguments.count() > 3) {
            return null;
        }
        Kernel kernel = Kernels.perRow(row -> {
            int chosen = Objects.equals(row.valueOrNull(0), true) ? 1 : 2;
            return chosen < row.count() ? row.valueOrNull(chosen) : null;
        });
        return TypeRules.commonSupertype(arguments.types().subList(1, arguments.count()))
                .map(type -> Forms.checked(
                        arguments, List.of(DataType.BOOLEAN, type, type).subList(0, arguments.count()), type, kernel))
                .orElse(null);
    }

    private static @Nullable Binding bindNullIf(Arguments arguments) {
        return arguments.count() == 2 ? choice(arguments, ComparisonFunctions::nullIf) : null;
    }

    private static Vector nullIf(Invocation call) {
        Vector equal = Invocation.strict(DataType.BOOLEAN, call.context())
                .invoke(Comparison.EQUAL, List.of(call.argument(0), call.argument(1)), call.size())
                .flatten();
        long[] kept = Bits.allClear(call.size());
        for (int word = 0; word < kept.length; word++) {
            kept[word] = ~(((BooleanVector) equal).bits()[word] & validWord(equal, word));
        }
        return call.argument(0).masked(kept);
    }

    private static FunctionDefinition extreme(String name, String adjective, Comparison better, int sign) {
        Kernel nested = Kernels.perRow(
                row -> Collections.max(row.valuesFrom(0), (left, right) -> sign * Values.compare(left, right)));
        Kernel kernel = call -> call.resultType().kind().isNested() ? nested.apply(call) : best(call, better);
        return FunctionDefinition.scalar(name, FunctionCategory.CONDITIONAL)
                .describe("value, ...", "The " + adjective + " value; null if any is.")
                .neverFails()
                .ignoresZone()
                .resolver(arguments -> arguments.types().stream().allMatch(NestedComparison::isOrdered)
                        ? choice(arguments, kernel)
                        : null)
                .build();
    }

    private static Vector best(Invocation call, Comparison better) {
        int size = call.size();
        Vector best = call.argument(0);
        for (int i = 1; i < call.argumentCount(); i++) {
            Vector next = call.argument(i);
            BooleanVector wins = (BooleanVector) Invocation.acceptingNulls(DataType.BOOLEAN, call.context())
                    .invoke(better, List.of(next, best), size);
            VectorBuilder winners = VectorBuilder.create(call.resultType(), size);
            for (int row = 0; row < size; row++) {
                winners.appendRow(wins.get(row) ? next : best, row);
            }
            best = winners.build();
        }
        return best.masked(call.validity());
    }
}
