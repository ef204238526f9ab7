package io.lakehouse.planner.analysis;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/**
 * Binds one SELECT with its ORDER BY. The nodes come in the order WHERE, GROUP BY, HAVING, a projection with the window
 * functions, QUALIFY, DISTINCT, and the sort. The projection also computes what the steps after it need.
 */
final class SelectBinder {
    private final SqlSelect select;
    private final Context context;
    private final Source source;
    private final List<SelectItem> items;
    private final List<Form.NamedWindow> windows;
    private final Aggregation aggregation;
    private final ComputedColumns computed;

    /** The projection's expressions, starting with the items, and where each was written. */
    private final List<RexNode> projected = new ArrayList<>();

    private final List<SqlNode> places = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();

    /** Where each of the first {@link #indexedCount} expressions of the projection first stands. */
    private final Map<RexNode, Integer> columns = new HashMap<>();

    private int indexedCount;

    /** Starts on a SELECT whose FROM clause is already bound. */
    SelectBinder(SqlSelect select, Source from, Context context) {
        this.select = select;
        this.context = context;
        this.source = where(from, select.getWhere(), context);
        Scope scope = source.scope(context);
        this.items = SelectItem.expand(select.getSelectList(), scope);
        if (items.isEmpty()) {
            throw Places.error(ErrorCode.INVALID_STATEMENT, select, "The select list has no columns");
        }
        items.forEach(item -> labels.add(item.label(scope)));
        QuerySize.checkWindows(select.getWindowList().size(), select);
        this.windows = select.getWindowList().stream()
                .map(window -> (Form.NamedWindow) requireNonNull(FormNode.formOf(window)))
                .toList();
        this.aggregation = new Aggregation(source, context);
        this.computed = new ComputedColumns(source.relation());
    }

    Output bind(Ordering ordering) {
        Map<Integer, RexNode> groupedItems = groupBy();
        Scope scope = aggregation.outputScope();
        ComputedColumns available = aggregation.isActive() ? null : computed;
        Clause.Aliases aliases = new Clause.Aliases(items, true);
        ExpressionBinder binder =
                new ExpressionBinder(scope, new Clause("the select list", aggregation, windows, aliases, available));
        for (int i = 0; i < items.size(); i++) {
            RexNode key = groupedItems.get(i);
            projected.add(key == null ? binder.item(items, i) : key);
            places.add(items.get(i).node());
        }
        List<RelFieldCollation> order = new ArrayList<>();
        Set<Integer> sorted = new HashSet<>();
        for (SortItem key : ordering.keys()) {
            int column = sortColumn(key.value(), binder, "ORDER BY");
            if (sorted.add(column)) {
                order.add(key.onColumn(column));
            }
        }
        List<Integer> distinctOn = distinctOn(binder);
        SqlNode qualify = select.getQualify();
        int qualifyColumn = qualify == null ? -1 : column(binder.condition(qualify), qualify);

        RelNode relation = project(scope);
        if (qualifyColumn >= 0) {
            relation = Relations.filter(relation, Relations.columns(relation).get(qualifyColumn), Set.of());
        }
        if (select.isDistinct()) {
            relation = Relations.distinct(Relations.firstColumns(relation, items.size()));
        } else if (!distinctOn.isEmpty()) {
            relation = firstOfEach(relation, distinctOn, order);
        }
        return new Output(Relations.firstColumns(ordering.apply(relation, order, context), items.size()), labels);
    }

    private static Source where(Source from, @Nullable SqlNode where, Context context) {
        if (where == null) {
            return from;
        }
        Scope scope = from.scope(context);
        ComputedColumns computed = new ComputedColumns(from.relation());
        Clause clause = new Clause("WHERE", null, null, Clause.Aliases.NONE, computed);
        RexNode condition = new ExpressionBinder(scope, clause).condition(where);
        RelNode filtered = Relations.filter(
                computed.relation(), condition, scope.correlation().variables());
        return new Source(Relations.firstColumns(filtered, from.width()), from.names());
    }

    private Map<Integer, RexNode> groupBy() {
        SqlNodeList groupBy = select.getGroup();
        GroupByBinder binder = new GroupByBinder(aggregation, items);
        if (groupBy == null) {
            return select.getHaving() == null ? Map.of() : binder.bindItems(List.of());
        }
        if (!(FormNode.formOf(groupBy.get(0)) instanceof Form.AllColumns)) {
            return binder.bind(groupBy);
        }
        // A trial binding shows which items are neither aggregates nor constants.
        Aggregation trial = new Aggregation(source, context);
        ExpressionBinder probe = new ExpressionBinder(
                trial.outputScope(), new Clause("the select list", trial, windows, Clause.Aliases.NONE, null));
        List<Integer> keys = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            RexNode value = probe.item(items, i);
            if (!Traits.hasAggregate(value) && !Traits.hasWindow(value) && !Traits.standsAlone(value)) {
                keys.add(i);
            }
        }
        return keys.isEmpty() && !trial.isActive() && select.getHaving() == null
                ? binder.bindItems(IntStream.range(0, items.size()).boxed().toList())
                : binder.bindItems(keys);
    }

    private RelNode project(Scope scope) {
        Set<CorrelationId> variables = scope.correlation().variables();
        if (!aggregation.isActive()) {
            return Relations.project(computed.relation(), projected, variables);
        }
        if (!computed.isEmpty()) {
            throw Places.error(
                    ErrorCode.UNSUPPORTED,
                    select,
                    "UNNEST and repeated random values are not supported beside aggregates. Use a subquery.");
        }
        aggregation.checkCorrelation(scope);
        RelNode grouped = groupedAndFiltered();
        List<RexNode> expressions = IntStream.range(0, projected.size())
                .mapToObj(i -> aggregation.rewrite(projected.get(i), grouped, places.get(i)))
                .toList();
        return Relations.project(grouped, expressions, variables);
    }

    private RelNode groupedAndFiltered() {
        SqlNode having = select.getHaving();
        if (having == null) {
            return aggregation.build();
        }
        Scope scope = aggregation.outputScope();
        Clause clause = new Clause("HAVING", aggregation, null, new Clause.Aliases(items, true), null);
        RexNode condition = new ExpressionBinder(scope, clause).condition(having);
        RelNode grouped = aggregation.build();
        return Relations.filter(
                grouped,
                aggregation.rewrite(condition, grouped, having),
                scope.correlation().variables());
    }

    /** The projection's column for a sort key. A bare name means an output column before it means an input. */
    private int sortColumn(SqlNode key, ExpressionBinder binder, String clause) {
        int column = Literals.ordinal(key, items.size(), clause).orElse(-1);
        if (key instanceof SqlIdentifier name && name.isSimple()) {
            column = outputNamed(name);
        }
        if (column < 0) {
            column = column(binder.bind(key), key);
        }
        if (select.isDistinct() && column >= items.size()) {
            throw Places.error(
                    ErrorCode.INVALID_STATEMENT,
                    key,
                    "With SELECT DISTINCT, an ORDER BY key must be in the select list");
        }
        return column;
    }

    private int outputNamed(SqlIdentifier name) {
        // Two outputs of one name are no ambiguity if they are the same value.
        Set<RexNode> seen = new HashSet<>();
        List<Namespace.Column> outputs = IntStream.range(0, items.size())
                .filter(i -> labels.get(i).name().equalsIgnoreCase(name.getSimple()) && seen.add(projected.get(i)))
                .mapToObj(i -> new Namespace.Column(labels.get(i), i, false))
                .toList();
        Namespace.Column found = Namespace.find(outputs, name.getSimple(), name);
        return found == null ? -1 : found.index();
    }

    /** The projection's column for a value, which is added if it is new. */
    private int column(RexNode value, SqlNode place) {
        for (; indexedCount < projected.size(); indexedCount++) {
            columns.putIfAbsent(projected.get(indexedCount), indexedCount);
        }
        if (columns.putIfAbsent(value, projected.size()) == null) {
            projected.add(value);
            places.add(place);
            QuerySize.checkColumns(projected.size() - items.size(), place);
        }
        return requireNonNull(columns.get(value));
    }

    private List<Integer> distinctOn(ExpressionBinder binder) {
        if (!(FormNode.formOf(select.getSelectList().get(0)) instanceof Form.DistinctOn distinctOn)) {
            return List.of();
        }
        return distinctOn.keys().stream()
                .map(key -> sortColumn(key, binder, "DISTINCT ON"))
                .toList();
    }

    /** The first row, in the query's order, for each value of the keys. */
    private RelNode firstOfEach(RelNode input, List<Integer> keys, List<RelFieldCollation> order) {
        RelNode numbered = WindowBinder.numbered(input, keys, order);
        RexNode number = Relations.lastColumn(numbered);
        RexNode first =
                context.scalars().call(OperatorNames.EQUAL, select, number, Scalars.constant(DataType.BIGINT, 1L));
        return Relations.filter(numbered, first, Set.of());
    }
}
