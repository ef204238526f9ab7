package io.lakehouse.planner.analysis;

import com.google.common.collect.ImmutableList;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.FunctionKind;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.planner.algebra.AggregateOperator;
import io.lakehouse.planner.algebra.AggregateOperator.WindowOption;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.planner.syntax.Window;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.Names;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlNode;

/** Binds a call with an OVER clause. */
final class WindowBinder {
    private final ExpressionBinder binder;
    private final List<Form.NamedWindow> namedWindows;
    private final SqlNode place;

    WindowBinder(ExpressionBinder outer, SqlNode place) {
        Clause clause = outer.clause();
        this.place = place;
        if (clause.windows() == null) {
            throw invalid("A window function is not allowed in " + clause.name());
        }
        this.namedWindows = clause.windows();
        this.binder = new ExpressionBinder(
                outer.scope(),
                new Clause("a window function", clause.aggregation(), null, clause.aliases(), clause.computed()));
    }

    RexNode bind(FunctionDefinition definition, Form.Call call, Window over) {
        Form.Modifiers modifiers = call.modifiers();
        checkModifiers(definition, modifiers);
        List<RexNode> arguments = binder.bindAll(call.arguments());
        BoundFunction function = Places.at(place, () -> definition.resolve(Scalars.describe(arguments)));
        List<RexNode> operands = new ArrayList<>(binder.scalars().castAll(arguments, function.argumentTypes(), place));
        Set<WindowOption> options = EnumSet.noneOf(WindowOption.class);
        if (modifiers.filter() != null) {
            operands.add(binder.condition(modifiers.filter()));
            options.add(WindowOption.FILTER);
        }

        Window window = inherit(over, namedWindows);
        List<RexFieldCollation> order = window.orderBy().stream()
                .map(SortItem::of)
                .map(item -> item.onExpression(binder.bind(item.value())))
                .toList();
        Window.Frame frame = Objects.requireNonNullElse(window.frame(), Window.Frame.DEFAULT);
        if (frame.unit() == Window.Unit.GROUPS) {
            if (order.isEmpty()) {
                throw invalid("A GROUPS frame needs an ORDER BY");
            }
            options.add(WindowOption.GROUPS);
        }
        List<RexNode> partition = binder.bindAll(window.partitionBy());
        binder.scope().context().analysis().size().noteWindow(List.of(partition, order), place);
        AggregateOperator operator = new AggregateOperator(function, options);
        return RexTranslator.BUILDER.makeOver(
                operator.resultType(),
                operator,
                operands,
                partition,
                ImmutableList.copyOf(order),
                bound(frame.start(), frame.unit(), order),
                bound(frame.end(), frame.unit(), order),
                exclusion(frame.exclusion()),
                /* rows= */ frame.unit() != Window.Unit.RANGE,
                /* allowPartial= */ true,
                /* nullWhenCountZero= */ false,
                modifiers.distinct(),
                modifiers.ignoreNulls());
    }

    /** The input with one more column: {@code row_number() OVER (PARTITION BY partition ORDER BY order)}. */
    static RelNode numbered(RelNode input, List<Integer> partition, List<RelFieldCollation> order) {
        return withPosition("row_number", input, partition, order);
    }

    /** The input with each row's rank as a last column. */
    static RelNode ranked(RelNode input, List<RelFieldCollation> order) {
        return withPosition("rank", input, List.of(), order);
    }

    private static RelNode withPosition(
            String function, RelNode input, List<Integer> partition, List<RelFieldCollation> order) {
        List<RexNode> columns = Relations.columns(input);
        columns.add(position(
                function,
                partition.stream().map(columns::get).toList(),
                order.stream().map(key -> SortItem.onExpression(key, columns)).toList()));
        return Relations.project(input, columns);
    }

    private static RexNode position(String name, List<RexNode> partition, List<RexFieldCollation> order) {
        BoundFunction function = BuiltinFunctions.registry().resolve(name, Arguments.of());
        AggregateOperator operator = new AggregateOperator(function, Set.of());
        return RexTranslator.BUILDER.makeOver(
                operator.resultType(),
                operator,
                List.of(),
                partition,
                ImmutableList.copyOf(order),
                RexWindowBounds.UNBOUNDED_PRECEDING,
                RexWindowBounds.CURRENT_ROW,
                /* rows= */ false,
                /* allowPartial= */ true,
                /* nullWhenCountZero= */ false,
                /* distinct= */ false,
                /* ignoreNulls= */ false);
    }

    private void checkModifiers(FunctionDefinition definition, Form.Modifiers modifiers) {
        if (!modifiers.orderBy().isEmpty()) {
            throw Places.error(
                    ErrorCode.UNSUPPORTED,
                    place,
                    "ORDER BY among the arguments of a window function is not supported. Order the rows in OVER (..).");
        }
        boolean aggregate = definition.kind() == FunctionKind.AGGREGATE;
        if (!aggregate && (modifiers.distinct() || modifiers.filter() != null)) {
            throw invalid(
                    "'" + definition.name() + "' is not an aggregate function, so it takes no DISTINCT or FILTER");
        }
        if (aggregate && modifiers.ignoreNulls()) {
            throw invalid("'" + definition.name() + "' takes no IGNORE NULLS. Use FILTER (WHERE .. IS NOT NULL).");
        }
    }

    /** The window with what it takes from the one that it names, which must have been declared before it. */
    private Window inherit(Window window, List<Form.NamedWindow> visible) {
        String name = window.base();
        if (name == null) {
            return window;
        }
        List<String> names = visible.stream().map(Form.NamedWindow::name).toList();
        int index = Names.indexOf(names, name);
        if (index < 0) {
            throw invalid("Window '" + name + "' does not exist." + Suggestions.didYouMean(name, names));
        }
        Window base = inherit(visible.get(index).window(), visible.subList(0, index));
        boolean ordered = !window.orderBy().isEmpty();
        if (!window.partitionBy().isEmpty()
                || (ordered && !base.orderBy().isEmpty())
                || (base.frame() != null && (ordered || window.frame() != null))) {
            throw invalid("A window can add an ORDER BY or a frame to the one that it names, but can replace nothing");
        }
        return new Window(
                null,
                base.partitionBy(),
                ordered ? window.orderBy() : base.orderBy(),
                window.frame() == null ? base.frame() : window.frame());
    }

    private RexWindowBound bound(Window.Bound bound, Window.Unit unit, List<RexFieldCollation> order) {
        SqlNode offset = bound.offset();
        return switch (bound.side()) {
            case CURRENT_ROW -> RexWindowBounds.CURRENT_ROW;
            case PRECEDING ->
                offset == null
                        ? RexWindowBounds.UNBOUNDED_PRECEDING
                        : RexWindowBounds.preceding(offset(offset, unit, order));
            case FOLLOWING ->
                offset == null
                        ? RexWindowBounds.UNBOUNDED_FOLLOWING
                        : RexWindowBounds.following(offset(offset, unit, order));
        };
    }

    private RexNode offset(SqlNode node, Window.Unit unit, List<RexFieldCollation> order) {
        RexNode offset = ExpressionBinder.bindAlone(node, binder.scope().context(), "a window frame");
        if (unit != Window.Unit.RANGE) {
            return QueryBinder.rowCount(offset, node, binder.scalars(), "The offset of a " + unit + " frame");
        }
        if (order.size() != 1) {
            throw invalid("A RANGE frame with an offset needs exactly one ORDER BY key");
        }
        // Fails if the offset cannot be applied to the key.
        binder.scalars().call(OperatorNames.PLUS, node, order.get(0).getKey(), offset);
        return offset;
    }

    private static RexWindowExclusion exclusion(Window.Exclusion exclusion) {
        return switch (exclusion) {
            case NO_OTHERS -> RexWindowExclusion.EXCLUDE_NO_OTHER;
            case CURRENT_ROW -> RexWindowExclusion.EXCLUDE_CURRENT_ROW;
            case GROUP -> RexWindowExclusion.EXCLUDE_GROUP;
            case TIES -> RexWindowExclusion.EXCLUDE_TIES;
        };
    }

    private LakehouseException invalid(String message) {
        return Places.error(ErrorCode.INVALID_STATEMENT, place, message);
    }
}
