package io.lakehouse.planner.analysis;

import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.FunctionKind;
import io.lakehouse.execution.function.FunctionRegistry;
import io.lakehouse.execution.function.LambdaSignature;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.planner.algebra.AggregateOperator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/** Binds one call of a scalar, aggregate or window function. Only the functions of the registry exist. */
final class CallBinder {
    /** Those that take their value from WITHIN GROUP (ORDER BY value). */
    private static final Set<String> ORDERED_SET_FUNCTIONS = Set.of("percentile_cont", "percentile_disc", "mode");

    private static final Set<String> GENERATORS = Set.of("unnest", "explode", "generate_series");

    private final ExpressionBinder binder;
    private final Scalars scalars;
    private final Form.Call call;
    private final Form.Modifiers modifiers;
    private final SqlNode place;

    CallBinder(ExpressionBinder binder, Form.Call call, SqlNode place) {
        this.binder = binder;
        this.scalars = binder.scalars();
        this.call = call;
        this.modifiers = call.modifiers();
        this.place = place;
    }

    RexNode bind() {
        boolean plain = modifiers.equals(Form.Modifiers.NONE);
        if (plain && (call.name().equals("grouping") || call.name().equals("grouping_id"))) {
            return aggregation().grouping(argumentBinder().bindAll(call.arguments()), place);
        }
        if (plain && GENERATORS.contains(call.name())) {
            return element();
        }
        FunctionDefinition function = lookUp();
        if (function.kind() == FunctionKind.SCALAR) {
            if (!plain) {
                throw invalid(
                        "is not an aggregate or window function, so it takes no DISTINCT, ORDER BY, FILTER or OVER");
            }
            LambdaSignature lambdas = function.lambdas();
            if (lambdas != null) {
                return new LambdaBinder(binder, function, place).bind(lambdas, call.arguments());
            }
            List<RexNode> arguments = JsonBinder.embedsValues(function)
                    ? new JsonBinder(binder).values(call.arguments())
                    : binder.bindAll(call.arguments());
            if (isLengthOfJdbc(arguments)) {
                arguments = List.of(scalars.call("rtrim", place, arguments));
            }
            RexNode result = scalars.call(function.name(), place, arguments);
            return function.name().equals("nullif") ? nullIf(arguments, result) : result;
        }
        binder.refuseInLambda("An aggregate or window function", place);
        if (JsonBinder.isAggregate(function)) {
            return new JsonBinder(binder).aggregate(function, call, place);
        }
        if (modifiers.over() != null) {
            return new WindowBinder(binder, place).bind(function, withValueAsArgument(function), modifiers.over());
        }
        if (function.kind() == FunctionKind.WINDOW) {
            throw invalid("is a window function, and needs an OVER clause");
        }
        Scope outer = binder.scope().context().outer();
        Aggregation outerAggregation = outer == null ? null : outer.aggregation();
        if (outer == null || outerAggregation == null || !readsOnly(outer)) {
            return aggregate(function);
        }
        Clause clause = new Clause(binder.clause().name(), outerAggregation, null, Clause.Aliases.NONE, null);
        RexLocalRef result = new CallBinder(new ExpressionBinder(outer, clause), call, place).aggregate(function);
        return outerAggregation.readThrough(outer.correlation(), result);
    }

    /** An aggregate that reads the enclosing query's columns, and none of its own query's, belongs to the former. */
    private boolean readsOnly(Scope outer) {
        Scope trialOuter = outer.copyIn(outer.context());
        Scope trial = binder.scope().copyIn(binder.scope().context().inside(trialOuter));
        List<SqlNode> parts = new ArrayList<>(call.arguments());
        modifiers.orderBy().forEach(key -> parts.add(SortItem.of(key).value()));
        if (modifiers.filter() != null) {
            parts.add(modifiers.filter());
        }
        List<RexNode> values =
                Aggregation.argumentBinder(trial, binder.clause().aliases()).bindAll(parts);
        return trialOuter.correlation().isUsed()
                && values.stream().noneMatch(value -> Traits.readsInput(value) || Traits.hasSubquery(value));
    }

    /** A window function has no order of its own, but an ascending WITHIN GROUP only names the value. */
    private Form.Call withValueAsArgument(FunctionDefinition function) {
        List<SqlNode> order = modifiers.orderBy();
        if (!modifiers.withinGroup()
                || !ORDERED_SET_FUNCTIONS.contains(function.name())
                || order.size() != 1
                || !SortItem.of(order.get(0)).value().equals(order.get(0))) {
            return call;
        }
        Form.Modifiers unordered = new Form.Modifiers(
                modifiers.distinct(), List.of(), false, modifiers.ignoreNulls(), modifiers.filter(), modifiers.over());
        return new Form.Call(
                call.name(),
                Stream.concat(order.stream(), call.arguments().stream()).toList(),
                unordered,
                call.jdbcEscape());
    }

    /** JDBC's LENGTH leaves trailing blanks out. */
    private boolean isLengthOfJdbc(List<RexNode> arguments) {
        return call.jdbcEscape()
                && call.name().equals("length")
                && arguments.size() == 1
                && TypeFactory.typeOf(arguments.get(0)).kind() == TypeKind.VARCHAR;
    }

    /** NULLIF compares in the common type, but gives its first argument as it was: an integer stays an integer. */
    private RexNode nullIf(List<RexNode> arguments, RexNode inCommonType) {
        DataType type = TypeFactory.typeOf(arguments.get(0));
        if (type.kind() == TypeKind.NULL || type.equals(TypeFactory.typeOf(inCommonType))) {
            return inCommonType;
        }
        RexNode value = binder.once(arguments.get(0), place);
        RexNode equal = scalars.call(OperatorNames.EQUAL, place, value, arguments.get(1));
        return scalars.call("if", place, equal, Scalars.constant(type, null), value);
    }

    private FunctionDefinition lookUp() {
        FunctionRegistry registry = BuiltinFunctions.registry();
        Optional<FunctionDefinition> found = call.jdbcEscape() ? registry.findJdbc(call.name()) : Optional.empty();
        return found.orElseGet(() -> Places.at(place, () -> registry.get(call.name())));
    }

    private RexLocalRef aggregate(FunctionDefinition definition) {
        Aggregation aggregation = aggregation();
        if (modifiers.ignoreNulls()) {
            throw invalid("takes no IGNORE NULLS. Use FILTER (WHERE .. IS NOT NULL).");
        }
        ExpressionBinder inner = argumentBinder();
        List<SortItem> order = modifiers.orderBy().stream().map(SortItem::of).toList();
        List<RexNode> sortKeys =
                inner.bindAll(order.stream().map(SortItem::value).toList());
        List<RexNode> arguments = inner.bindAll(call.arguments());
        if (modifiers.withinGroup() && ORDERED_SET_FUNCTIONS.contains(definition.name())) {
            arguments.addAll(0, sortKeys);
        }
        RexNode filter = modifiers.filter() == null ? null : scalars.isTrue(inner.condition(modifiers.filter()), place);
        if (arguments.stream().anyMatch(Traits::readsOuterQuery)
                && arguments.stream().noneMatch(Traits::readsInput)
                && (filter == null || !Traits.readsInput(filter))) {
            throw Places.error(
                    ErrorCode.UNSUPPORTED,
                    place,
                    "An aggregate that reads only the columns of an enclosing query must be in a subquery of that query's select list, HAVING or ORDER BY, one level down");
        }
        if (modifiers.distinct() && !arguments.containsAll(sortKeys)) {
            throw invalid("has DISTINCT, so it can be ordered only by its arguments");
        }
        if (modifiers.distinct()) {
            QuerySize.checkDistinctAggregates(aggregation.noteDistinct(arguments), place);
        }
        BoundFunction function = Places.at(place, () -> definition.resolve(Scalars.describe(arguments)));
        return aggregation.add(new Aggregation.Call(
                new AggregateOperator(function, Set.of()),
                scalars.castAll(arguments, function.argumentTypes(), place),
                modifiers.distinct(),
                filter,
                IntStream.range(0, order.size())
                        .mapToObj(i -> order.get(i).onExpression(sortKeys.get(i)))
                        .toList()));
    }

    private Aggregation aggregation() {
        Aggregation aggregation = binder.clause().aggregation();
        if (aggregation == null) {
            throw invalid("is an aggregate function, which is not allowed in "
                    + binder.clause().name());
        }
        return aggregation;
    }

    private ExpressionBinder argumentBinder() {
        return Aggregation.argumentBinder(
                aggregation().inputScope(), binder.clause().aliases());
    }

    /** {@code unnest(array)} or {@code generate_series(..)} in a select list. */
    private RexNode element() {
        binder.refuseInLambda("UNNEST", place);
        ComputedColumns computed = binder.clause().computed();
        List<RexNode> arguments = binder.bindAll(call.arguments());
        if (call.name().equals("generate_series")) {
            arguments = List.of(
                    Generators.seriesArray(Generators.seriesArguments(arguments, scalars, place), scalars, place));
        }
        if (arguments.size() != 1 || TypeFactory.typeOf(arguments.get(0)).kind() != TypeKind.ARRAY) {
            throw invalid("takes one array here. For more, use UNNEST in FROM.");
        }
        if (computed == null || binder.clause().windows() == null || !computed.canCompute(arguments.get(0))) {
            throw Places.error(ErrorCode.UNSUPPORTED, place, "UNNEST is not supported here. Use it in FROM.");
        }
        return computed.addElementOf(arguments.get(0));
    }

    private LakehouseException invalid(String problem) {
        return Places.error(ErrorCode.INVALID_STATEMENT, place, "'" + call.name() + "' " + problem);
    }
}
