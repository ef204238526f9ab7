package io.lakehouse.spark.sql;

import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;

/** Aggregate functions, for groups and for windows. */
final class Aggregates {
    private static final Set<String> NAMESAKES = Set.of(
            "count",
            "min",
            "max",
            "bool_and",
            "bool_or",
            "bit_and",
            "bit_or",
            "bit_xor",
            "var_pop",
            "var_samp",
            "stddev_pop",
            "stddev_samp");

    private final AggregateCall call;
    private final List<SqlNode> columns;
    private final UnaryOperator<SqlNode> over;

    private Aggregates(AggregateCall call, List<SqlNode> columns, UnaryOperator<SqlNode> over) {
        this.call = call;
        this.columns = columns;
        this.over = over;
    }

    /**
     * The call's value.
     *
     * @param over adds the window, if there is one, to each of Spark's calls that it takes
     */
    static SqlNode render(AggregateCall call, List<SqlNode> columns, UnaryOperator<SqlNode> over) {
        return Syntax.cast(
                new Aggregates(call, columns, over).value(), call.function().resultType());
    }

    private SqlNode value() {
        String name = call.function().name();
        if (!call.orderBy().isEmpty()) {
            throw Refusal.of(name + " with ORDER BY");
        }
        if (call.arguments().isEmpty()) {
            return invoke(name, Syntax.TRUE);
        }
        DataType type = call.function().argumentTypes().get(0);
        SqlNode argument = columns.get(call.arguments().get(0));
        if (call.distinct() || !name.equals("count")) {
            Types.requireComparable(type);
        }
        if (NAMESAKES.contains(name)) {
            return invoke(name, argument);
        }
        return switch (name) {
            case "count_if" -> invoke("count", Syntax.choice(argument, Syntax.TRUE, Syntax.NULL));
            case "any_value" -> invoke("min", argument);
            case "sum" -> sum(argument, type);
            case "avg" -> average(argument, type);
            default -> throw Refusal.of("the aggregate " + name);
        };
    }

    /** A FILTER becomes a null argument, which all these functions skip, since Spark has none for windows. */
    private SqlNode invoke(String name, SqlNode argument) {
        SqlNode kept = call.hasFilter() ? Syntax.choice(columns.get(call.filter()), argument, Syntax.NULL) : argument;
        return over.apply(Syntax.form(name + (call.distinct() ? "(DISTINCT ?)" : "(?)"), kept));
    }

    /** With 38 digits, so that only a total that is too large fails. */
    private SqlNode sum(SqlNode argument, DataType type) {
        return invoke(
                "sum", type.kind().isFloatingPoint() ? argument : Syntax.cast(argument, Decimals.widest(type.scale())));
    }

    private SqlNode average(SqlNode argument, DataType type) {
        SqlNode count = Syntax.function("nullif", invoke("count", argument), Syntax.number(0));
        if (type.kind() == TypeKind.DECIMAL) {
            DataType countType = DecimalRules.asDecimal(DataType.BIGINT);
            return Decimals.divide(
                    sum(argument, type),
                    Decimals.widest(type.scale()),
                    count,
                    countType,
                    call.function().resultType());
        }
        return Syntax.form("(? / ?)", Syntax.cast(sum(argument, type), DataType.DOUBLE), count);
    }
}
