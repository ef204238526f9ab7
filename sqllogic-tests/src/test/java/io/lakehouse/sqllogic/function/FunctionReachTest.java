package io.lakehouse.sqllogic.function;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.FunctionCategory;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.scalar.ScalarFunctions;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every name of every scalar function can be called in SQL, and has there the type that the registry gives it. */
class FunctionReachTest {
    private static final int MAX_ARGUMENTS = 6;
    private static final List<DataType> SIMPLE_TYPES = List.of(DataType.INTEGER, DataType.VARCHAR);
    private static final List<DataType> TYPES = List.of(
            DataType.INTEGER,
            DataType.VARCHAR,
            DataType.BOOLEAN,
            DataType.TIMESTAMP_TZ,
            DataType.VARBINARY,
            DataType.VARIANT,
            DataType.INTERVAL_DAY_TIME,
            DataType.array(DataType.INTEGER),
            DataType.array(DataType.array(DataType.INTEGER)),
            DataType.array(DataType.struct(List.of(Field.of("a", DataType.INTEGER), Field.of("b", DataType.INTEGER)))),
            DataType.map(DataType.VARCHAR, DataType.INTEGER));

    /**
     * These, like those that take lambdas, have a syntax of their own or need literal arguments, and are called in the
     * scripts.
     */
    private static final Set<String> SPECIAL = Set.of("array", "named_struct");

    @Test
    void everyNameIsCallable() throws SQLException {
        List<String> problems = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:lakehouse:temp:function-reach")) {
            for (FunctionDefinition function : ScalarFunctions.registry().definitions()) {
                if (function.category() == FunctionCategory.OPERATOR
                        || function.lambdas() != null
                        || SPECIAL.contains(function.name())) {
                    continue;
                }
                List<DataType> types = someArguments(function);
                String arguments =
                        types.stream().map(type -> "CAST(NULL AS " + type + ")").collect(joining(", ", "(", ")"));
                DataType expected = function.resolve(Arguments.of(types)).resultType();
                for (String call : calls(function, arguments)) {
                    String actual = typeOf(connection, call);
                    if (!actual.equals(expected.toString())) {
                        problems.add(call + ": " + actual);
                    }
                }
            }
        }
        assertThat(problems).isEmpty();
    }

    private static List<String> calls(FunctionDefinition function, String arguments) {
        Stream<String> plain = Stream.concat(Stream.of(function.name()), function.aliases().stream())
                .filter(name -> Character.isLetter(name.charAt(0)))
                .map(name -> name + arguments);
        return Stream.concat(plain, function.jdbcNames().stream().map(name -> "{fn " + name + arguments + "}"))
                .toList();
    }

    private static String typeOf(Connection connection, String call) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT typeof(" + call + ")")) {
            return result.next() ? result.getString(1) : "no row";
        } catch (SQLException e) {
            return e.getMessage();
        }
    }

    /** The shortest list of types that the function takes. */
    private static List<DataType> someArguments(FunctionDefinition function) {
        return IntStream.rangeClosed(0, MAX_ARGUMENTS)
                .boxed()
                .flatMap(count -> lists(count, count <= 3 ? TYPES : SIMPLE_TYPES))
                .filter(types -> function.tryResolve(Arguments.of(types)).isPresent())
                .findFirst()
                .orElseThrow(() -> new AssertionError("No arguments fit " + function.name()));
    }

    private static Stream<List<DataType>> lists(int length, List<DataType> choices) {
        if (length == 0) {
            return Stream.of(List.of());
        }
        return lists(length - 1, choices)
                .flatMap(start -> choices.stream()
                        .map(type ->
                                Stream.concat(start.stream(), Stream.of(type)).toList()));
    }
}
