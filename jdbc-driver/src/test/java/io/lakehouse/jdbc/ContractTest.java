package io.lakehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** What the Javadoc of {@code java.sql} says of every method of an interface. */
class ContractTest extends DriverTestBase {
    private static final String QUERY = "SELECT CAST(? AS INT)";

    /** The methods that work on a closed object. */
    private static final Set<String> ALLOWED_WHEN_CLOSED = Set.of("close", "isClosed", "isValid");

    @Test
    void whatIsClosedRefusesEveryCall() throws Exception {
        PreparedStatement prepared = connection.prepareStatement(QUERY);
        ResultSet result = row("SELECT 1");
        prepared.close();
        result.close();
        statement.close();
        assertThat(accepted(ResultSet.class, result)).isEmpty();
        assertThat(accepted(Statement.class, statement)).isEmpty();
        assertThat(accepted(PreparedStatement.class, prepared)).isEmpty();
        connection.close();
        assertThat(accepted(Connection.class, connection)).isEmpty();
    }

    @Test
    void badArgumentsAreTheCallersFaultAndHaveAnSqlState() throws Exception {
        assertThat(faults(Driver.class, LakehouseDriver::new)).isEmpty();
        assertThat(faults(Connection.class, () -> connection = reconnect())).isEmpty();
        assertThat(faults(DatabaseMetaData.class, connection::getMetaData)).isEmpty();
        LakehouseConnection lakehouse = connection.unwrap(LakehouseConnection.class);
        assertFails("22023", () -> lakehouse.queryArrow("SELECT 1", null));
        assertFails("22023", () -> lakehouse.insertArrow("t", null));
        assertFails("22023", () -> lakehouse.createAppender(null));
        assertFails("22023", () -> lakehouse.unwrap(null));
        assertThat(faults(Statement.class, connection::createStatement)).isEmpty();
        assertThat(faults(PreparedStatement.class, () -> connection.prepareStatement(QUERY)))
                .isEmpty();
        assertThat(faults(ResultSet.class, () -> row("SELECT 1"))).isEmpty();
    }

    @Test
    void descriptionsRefuseAnIndexThatTheyLack() throws Exception {
        PreparedStatement prepared = connection.prepareStatement(QUERY);
        assertThat(accepted(ResultSetMetaData.class, prepared.getMetaData(), 2)).containsExactly("getColumnCount");
        assertThat(accepted(ParameterMetaData.class, prepared.getParameterMetaData(), 2))
                .containsExactly("getParameterCount");
    }

    @Test
    void numbersThatAreNoConstantAreRefused() throws SQLException {
        assertFails("22023", () -> connection.setHoldability(9));
        assertFails("22023", () -> connection.prepareStatement("SELECT 1", 9));
        assertFails("22023", () -> statement.execute("SELECT 1", 9));
        assertFails("22023", () -> statement.setFetchDirection(9));
        assertFails("22023", () -> statement.getMoreResults(9));
        assertThat(connection.getMetaData().supportsTransactionIsolationLevel(9))
                .isFalse();
    }

    private Connection reconnect() throws SQLException {
        Connection fresh = connect("");
        connection.close();
        statement = fresh.createStatement();
        return fresh;
    }

    private static <T> List<String> accepted(Class<T> type, T object) throws Exception {
        return accepted(type, object, 1);
    }

    /** The methods that return, or fail with something else than an {@code SQLException}. */
    private static <T> List<String> accepted(Class<T> type, T object, int number) throws Exception {
        List<String> accepted = new ArrayList<>();
        for (Method method : implemented(type, object)) {
            if (!ALLOWED_WHEN_CLOSED.contains(method.getName())
                    && call(method, object, number)
                            .filter(SQLException.class::isInstance)
                            .isEmpty()) {
                accepted.add(method.getName());
            }
        }
        return accepted;
    }

    /** Calls each method with nulls, and with a number that is good as an index and one that is bad for anything. */
    private static <T> Map<String, Throwable> faults(Class<T> type, Callable<T> objects) throws Exception {
        Map<String, Throwable> faults = new TreeMap<>();
        for (Method method : implemented(type, objects.call())) {
            for (int number : new int[] {1, -1}) {
                call(method, objects.call(), number)
                        .filter(thrown -> !(thrown instanceof SQLException known
                                && known.getSQLState() != null
                                && !known.getSQLState().startsWith("XX")))
                        .ifPresent(thrown -> faults.put(method.toString(), thrown));
            }
        }
        return faults;
    }

    /** Leaves out the JDK's default methods, and those of {@link Wrapper}. */
    private static List<Method> implemented(Class<?> type, Object object) throws NoSuchMethodException {
        List<Method> methods = new ArrayList<>();
        for (Method method : type.getMethods()) {
            Method own = object.getClass().getMethod(method.getName(), method.getParameterTypes());
            if (!own.isDefault() && method.getDeclaringClass() != Wrapper.class) {
                methods.add(method);
            }
        }
        return methods;
    }

    private static Optional<Throwable> call(Method method, Object object, int number) throws IllegalAccessException {
        Object[] arguments = Arrays.stream(method.getParameterTypes())
                .map(type ->
                        type == int.class || type == long.class ? number : Array.get(Array.newInstance(type, 1), 0))
                .toArray();
        try {
            method.invoke(object, arguments);
            return Optional.empty();
        } catch (InvocationTargetException e) {
            return Optional.of(e.getCause());
        }
    }
}
