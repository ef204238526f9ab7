package io.lakehouse.spark.sql;

import io.lakehouse.execution.function.DecimalRules;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Map;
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

    /**
     * The columns that a call's arguments are among.
     *
     * @param constants the values of those that are constants other than null, by position
     * @param order the one that the rows come in, which a call with none of its own follows
     */
    record Input(List<SqlNode> columns, List<DataType> types, Map<Integer, Object> constants, List<Block.Order> order) {
        /** The value of an argument that Spark takes only as a constant. */
        Object requireConstant(AggregateCall call, int argument) {
            Object value = constants.get(call.arguments().get(argument));
            if (value == null) {
                throw Refusal.of(call.function().name() + " unless its argument " + (argument + 1) + " is a constant");
            }
            return value;
        }
    }

    private final AggregateCall call;
    private final Input input;
    private final UnaryOperator<SqlNode> over;

    private Aggregates(AggregateCall call, Input input, UnaryOperator<SqlNode> over) {
        this.call = call;
        this.input = input;
        this.over = over;
    }

    static SqlNode ofGroup(AggregateCall call, Input input) {
        Aggregates aggregates = new Aggregates(call, input, UnaryOperator.identity());
        SqlNode value = switch (call.function().name()) {
            case "string_agg" -> aggregates.joined(",");
            case "listagg" -> aggregates.joined("");
            case "median" -> aggregates.percentile(0.5);
            case "percentile_cont" -> aggregates.percentile(input.requireConstant(call, 1));
            default -> aggregates.value();
        };
        return Syntax.cast(value, call.function().resultType());
    }

    /** The operator adds the window to each of Spark's calls that it takes. */
    static SqlNode ofWindow(AggregateCall call, Input input, UnaryOperator<SqlNode> over) {
        return Syntax.cast(
                new Aggregates(call, input, over).value(), call.function().resultType());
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
        SqlNode argument = argument(0);
        if (call.distinct() || !name.equals("count")) {
            Types.requireComparable(type);
        }
        if (NAMESAKES.contains(name)) {
            return invoke(name, argument);
        }
        return switch (name) {
            case "count_if" -> invoke("count", Syntax.choice(argument, Syntax.TRUE, Syntax.NULL));
            case "any_value" -> invoke("min", argument);
            case "min_by", "max_by" -> byKey(name, argument);
            case "sum" -> sum(argument, type);
            case "avg" -> average(argument, type);
            default -> throw Refusal.of("the aggregate " + name);
        };
    }

    private SqlNode argument(int index) {
        return input.columns().get(call.arguments().get(index));
    }

    private SqlNode invoke(String name, SqlNode argument) {
        return over.apply(Syntax.form(name + (call.distinct() ? "(DISTINCT ?)" : "(?)"), filtered(argument)));
    }

    /** A FILTER becomes a null argument, which all these functions skip, since Spark has none for windows. */
    private SqlNode filtered(SqlNode argument) {
        return call.hasFilter() ? Syntax.choice(input.columns().get(call.filter()), argument, Syntax.NULL) : argument;
    }

    private SqlNode byKey(String name, SqlNode value) {
        Types.requireComparable(call.function().argumentTypes().get(1));
        return over.apply(Syntax.function(name, value, filtered(argument(1))));
    }

    private SqlNode joined(String usualSeparator) {
        Object separator = call.arguments().size() == 1 ? usualSeparator : input.requireConstant(call, 1);
        List<Block.Order> order = call.orderBy().isEmpty()
                ? input.order()
                : Queries.order(call.orderBy(), input.columns(), input.types());
        boolean isByValue = order.stream().allMatch(entry -> entry.key().equals(argument(0)));
        if (call.distinct() && !order.isEmpty() && (call.hasFilter() || !isByValue)) {
            throw Refusal.of(call.function().name() + " with DISTINCT, and with FILTER or an order by something else");
        }
        SqlNode list = Syntax.form(
                call.distinct() ? "listagg(DISTINCT ?, ?)" : "listagg(?, ?)",
                filtered(argument(0)),
                Syntax.text(separator.toString()));
        return order.isEmpty()
                ? list
                : Syntax.form(
                        "? WITHIN GROUP (ORDER BY ?)",
                        list,
                        Syntax.joined(
                                ",", order.stream().map(Block.Order::toSql).toList()));
    }

    private SqlNode percentile(Object fraction) {
        boolean isPlain = call.function().resultType().kind() == TypeKind.DOUBLE
                && !call.distinct()
                && call.orderBy().stream().noneMatch(SortKey::descending);
        if (!isPlain || !(fraction instanceof Double share) || !(share >= 0 && share <= 1)) {
            throw Refusal.of(call.function().name() + ", except of all of some numbers, ascending, at one fraction");
        }
        return Syntax.function("percentile", filtered(argument(0)), Floats.number(share));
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
