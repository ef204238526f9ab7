package io.lakehouse.execution.function.scalar;

import static io.lakehouse.storage.type.DataType.BOOLEAN;
import static io.lakehouse.storage.type.DataType.DATE;
import static io.lakehouse.storage.type.DataType.INTEGER;
import static io.lakehouse.storage.type.DataType.INTERVAL_YEAR_MONTH;
import static io.lakehouse.storage.type.DataType.TIMESTAMP_TZ;
import static io.lakehouse.storage.type.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.evaluation.Outcomes;
import io.lakehouse.execution.evaluation.Samples;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.function.Determinism;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every function, on arguments of every type that it takes, keeps the promises that the planner relies on. */
class FunctionContractTest {
    private static final int MAX_ARGUMENTS = 6;
    private static final int FORMS_PER_ARITY = Integer.getInteger("forms", 4);
    private static final int ROWS = 8;

    @ParameterizedTest
    @MethodSource("names")
    void keepsItsContract(String name) {
        FunctionDefinition function = ScalarFunctions.registry().get(name);
        List<List<DataType>> forms = forms(function);
        assertThat(forms).isNotEmpty();
        for (List<DataType> types : forms) {
            BoundFunction bound = function.resolve(Arguments.of(types));
            for (int i = 0; i < types.size(); i++) {
                assertThat(TypeRules.canCast(types.get(i), bound.argumentTypes().get(i)))
                        .as("%s from %s", bound, types)
                        .isTrue();
            }
            if (function.determinism() != Determinism.VOLATILE) {
                checkRows(function, bound);
            }
        }
    }

    private static void checkRows(FunctionDefinition function, BoundFunction bound) {
        List<DataType> types = bound.argumentTypes();
        List<List<Object>> rows = Outcomes.rows(types, ROWS, types.toString().hashCode());
        List<Object> outcomes = Outcomes.of(new Expression.Call(bound, Outcomes.columns(types)), types, rows);
        for (int i = 0; i < ROWS; i++) {
            if (function.strict() && rows.get(i).contains(null)) {
                assertThat(outcomes.get(i)).as("%s on %s", bound, rows.get(i)).isNull();
            }
            if (!function.canFail()) {
                assertThat(outcomes.get(i)).as("%s on %s", bound, rows.get(i)).isNotEqualTo(Outcomes.ERROR);
            }
        }
    }

    /** A sample of the lists of types that the function takes: of all short lists, and of long ones of common types. */
    private static List<List<DataType>> forms(FunctionDefinition function) {
        List<List<DataType>> forms = new ArrayList<>();
        List<List<DataType>> candidates = List.of(List.of());
        for (int count = 0; count <= MAX_ARGUMENTS; count++) {
            List<List<DataType>> accepted = new ArrayList<>(candidates);
            Collections.shuffle(accepted, new Random(count));
            accepted.stream()
                    .filter(types -> function.tryResolve(Arguments.of(types)).isPresent())
                    .limit(FORMS_PER_ARITY)
                    .forEach(forms::add);
            candidates = lists(count + 1);
        }
        return forms;
    }

    private static List<List<DataType>> lists(int length) {
        List<DataType> choices = switch (length) {
            case 1, 2 -> Samples.types();
            case 3 ->
                List.of(BOOLEAN, INTEGER, VARCHAR, DATE, TIMESTAMP_TZ, INTERVAL_YEAR_MONTH, DataType.array(INTEGER));
            default -> List.of(INTEGER, VARCHAR);
        };
        List<List<DataType>> lists = List.of(List.of());
        for (int i = 0; i < length; i++) {
            lists = lists.stream()
                    .flatMap(start -> choices.stream()
                            .map(type -> Stream.concat(start.stream(), Stream.of(type))
                                    .toList()))
                    .toList();
        }
        return lists;
    }

    /** {@code named_struct} resolves only with literal names, and a column cannot stand for a lambda. */
    static Stream<String> names() {
        return ScalarFunctions.registry().definitions().stream()
                .filter(function -> function.lambdas() == null)
                .map(FunctionDefinition::name)
                .filter(name -> !name.equals("named_struct"));
    }
}
