package io.lakehouse.planner.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.function.FunctionDefinition;
import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.planner.algebra.AggregateOperator;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.Names;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Binds a call with an OVER clause. */
final class WindowBinder {
    /** Aggregates that skip nulls, so that FILTER can turn the rows that it rejects into nulls. */
    private static final Pattern SKIPS_NULLS =
            Pattern.compile("count(_if)?|sum|avg|min|max|bool_(and|or)|(stddev|var)\\w*|median|string_agg|listagg");

    private final ExpressionBinder binder;
    private final List<SqlWindow> namedWindows;
    private final SqlNode place;

    /** A window with what it inherits. The frame is that of the window that declares one, if any does. */
    private record Definition(
            List<SqlNode> partitionBy,
            List<SqlNode> orderBy,
            @Nullable SqlWindow frame) {}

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

    RexNode bind(FunctionDefinition definition, Form.Call call, SqlNode over) {
        Form.Modifiers modifiers = call.modifiers();
        if (!modifiers.orderBy().isEmpty()) {
            throw Places.error(
                    ErrorCode.UNSUPPORTED, place, "ORDER BY among the arguments of a window function is not supported");
        }
        List<RexNode> arguments = binder.bindAll(call.arguments());
        if (modifiers.filter() != null) {
            applyFilter(definition, arguments, modifiers.filter());
        }
        BoundFunction function = Places.at(place, () -> definition.resolve(Scalars.describe(arguments)));
        Definition window = resolve(over, namedWindows);
        List<RexFieldCollation> order = window.orderBy().stream()
                .map(SortItem::of)
                .map(item -> item.onExpression(binder.bind(item.value())))
                .toList();
        return over(
                function,
                binder.scalars().castAll(arguments, function.argumentTypes(), place),
                binder.bindAll(window.partitionBy()),
                order,
                frame(window.frame(), order),
                modifiers);
    }

    /** {@code row_number() OVER (PARTITION BY partition ORDER BY order)}. */
    static RexNode rowNumber(List<RexNode> partition, List<RexFieldCollation> order) {
        BoundFunction function = BuiltinFunctions.registry().resolve("row_number", Arguments.of());
        return over(function, List.of(), partition, order, Frame.DEFAULT, Form.Modifiers.NONE);
    }

    private static RexNode over(
            BoundFunction function,
            List<RexNode> arguments,
            List<RexNode> partition,
            List<RexFieldCollation> order,
            Frame frame,
            Form.Modifiers modifiers) {
        AggregateOperator operator = new AggregateOperator(function);
        return RexTranslator.BUILDER.makeOver(
                operator.resultType(),
                operator,
                arguments,
                partition,
                ImmutableList.copyOf(order),
                frame.start(),
                frame.end(),
                frame.exclusion(),
                frame.rows(),
                /* allowPartial= */ true,
                /* nullWhenCountZero= */ false,
                modifiers.distinct(),
                modifiers.ignoreNulls());
    }

    private void applyFilter(FunctionDefinition definition, List<RexNode> arguments, SqlNode filter) {
        if (!SKIPS_NULLS.matcher(definition.name()).matches()) {
            throw Places.error(
                    ErrorCode.UNSUPPORTED,
                    place,
                    "FILTER on '" + definition.name() + "' over a window is not supported");
        }
        if (arguments.isEmpty()) {
            arguments.add(Scalars.TRUE);
        }
        arguments.set(0, binder.scalars().call("if", place, binder.condition(filter), arguments.get(0)));
    }

    private Definition resolve(SqlNode over, List<SqlWindow> visible) {
        if (over instanceof SqlIdentifier name) {
            List<String> names = visible.stream()
                    .map(window -> requireNonNull(window.getDeclName()).getSimple())
                    .toList();
            int index = Places.at(name, () -> Names.indexOf(names, name.getSimple()));
            if (index < 0) {
                throw invalid("Window '" + name.getSimple() + "' does not exist."
                        + Suggestions.didYouMean(name.getSimple(), names));
            }
            return resolve(visible.get(index), visible.subList(0, index));
        }
        SqlWindow window = (SqlWindow) over;
        SqlWindow frame = window.getLowerBound() == null ? null : window;
        if (window.getRefName() == null) {
            return new Definition(window.getPartitionList(), window.getOrderList(), frame);
        }
        Definition base = resolve(window.getRefName(), visible);
        boolean ordered = !window.getOrderList().isEmpty();
        if (!window.getPartitionList().isEmpty()
                || (ordered && !base.orderBy().isEmpty())
                || (base.frame() != null && (ordered || frame != null))) {
            throw invalid("A window can add an ORDER BY or a frame to the one that it names, but can replace nothing");
        }
        return new Definition(
                base.partitionBy(),
                ordered ? window.getOrderList() : base.orderBy(),
                frame == null ? base.frame() : frame);
    }

    private record Frame(boolean rows, RexWindowBound start, RexWindowBound end, RexWindowExclusion exclusion) {
        static final Frame DEFAULT = new Frame(
                false,
                RexWindowBounds.UNBOUNDED_PRECEDING,
                RexWindowBounds.CURRENT_ROW,
                RexWindowExclusion.EXCLUDE_NO_OTHER);
    }

    private Frame frame(@Nullable SqlWindow window, List<RexFieldCollation> order) {
        if (window == null) {
            return Frame.DEFAULT;
        }
        RexWindowBound start = bound(window.getLowerBound(), window.isRows(), order);
        RexWindowBound end = bound(window.getUpperBound(), window.isRows(), order);
        if (start.isUnboundedFollowing() || end.isUnboundedPreceding() || side(start) > side(end)) {
            throw invalid("The window frame starts after it ends");
        }
        return new Frame(window.isRows(), start, end, RexWindowExclusion.create(window.getExclude()));
    }

    private static int side(RexWindowBound bound) {
        return Boolean.compare(bound.isFollowing(), bound.isPreceding());
    }

    private RexWindowBound bound(@Nullable SqlNode bound, boolean rows, List<RexFieldCollation> order) {
        if (bound == null) {
            return RexWindowBounds.CURRENT_ROW;
        }
        if (!(bound instanceof SqlCall offsetBound)) {
            return RexWindowBounds.create(bound, null);
        }
        SqlNode node = offsetBound.operand(0);
        RexNode offset = ExpressionBinder.bindAlone(node, binder.scope().context(), "a window frame");
        if (rows) {
            offset = QueryBinder.rowCount(offset, node, binder.scalars(), "The offset of a ROWS frame");
        } else if (order.size() != 1) {
            throw invalid("A RANGE frame with an offset needs exactly one ORDER BY key");
        } else {
            // Fails if the offset cannot be applied to the key.
            binder.scalars().call(OperatorNames.PLUS, node, order.get(0).getKey(), offset);
        }
        return bound.getKind() == SqlKind.PRECEDING
                ? RexWindowBounds.preceding(offset)
                : RexWindowBounds.following(offset);
    }

    private LakehouseException invalid(String message) {
        return Places.error(ErrorCode.INVALID_STATEMENT, place, message);
    }
}
