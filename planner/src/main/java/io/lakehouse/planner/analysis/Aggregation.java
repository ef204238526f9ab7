package io.lakehouse.planner.analysis;

import io.lakehouse.planner.algebra.AggregateOperator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLocalRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The grouping of one SELECT. Its later clauses are first bound over the ungrouped row, with a {@link RexLocalRef} in
 * place of each aggregate call. Once all the calls are known, {@link #build} makes the relation, and {@link #rewrite}
 * moves those expressions onto it.
 */
final class Aggregation {
    /** An aggregate call over the ungrouped row. */
    record Call(
            SqlAggFunction function,
            List<RexNode> arguments,
            boolean distinct,
            @Nullable RexNode filter,
            List<RexFieldCollation> order) {}

    /** Hashing an expression walks all of it, while comparing stops at the first difference. */
    private static final int FEW_KEYS = 16;

    private final Source source;
    private final Context context;
    private final Scope inputScope;
    private final List<RexNode> keys = new ArrayList<>();
    private final Map<RexNode, Integer> keyPositions = new HashMap<>();
    private final Set<List<RexNode>> distinctArguments = new HashSet<>();
    private final Map<Call, Integer> calls = new LinkedHashMap<>();
    private List<ImmutableBitSet> sets = List.of(ImmutableBitSet.of());
    private boolean declared;

    Aggregation(Source source, Context context) {
        this.source = source;
        this.context = context;
        this.inputScope = source.scope(context);
    }

    static LakehouseException notGrouped(String column, SqlNode place) {
        return Places.error(
                ErrorCode.INVALID_STATEMENT,
                place,
                "Column '" + column + "' must be in GROUP BY or inside an aggregate function");
    }

    /** The scope of the keys and of the arguments of aggregates. */
    Scope inputScope() {
        return inputScope;
    }

    static ExpressionBinder argumentBinder(Scope input, Clause.Aliases aliases) {
        Clause.Aliases lastResort = new Clause.Aliases(aliases.items(), false);
        return new ExpressionBinder(input, Clause.plain("an aggregate function").withAliases(lastResort));
    }

    /** The position of a key, which is added if it is new. */
    int addKey(RexNode key) {
        if (keyPositions.putIfAbsent(key, keys.size()) == null) {
            keys.add(key);
        }
        return positionOf(key);
    }

    /** -1 unless it is a key. */
    private int positionOf(RexNode value) {
        return keys.size() <= FEW_KEYS ? keys.indexOf(value) : keyPositions.getOrDefault(value, -1);
    }

    /** Says that the query is grouped, by these sets of key positions. */
    void groupBy(List<ImmutableBitSet> groupingSets) {
        sets = groupingSets;
        declared = true;
    }

    boolean isKey(RexNode value) {
        return positionOf(value) >= 0;
    }

    /** Whether the query is grouped, as far as is known yet. */
    boolean isActive() {
        return declared || !calls.isEmpty();
    }

    /** Whether a column is known to have no single value for a group. */
    boolean hides(Namespace.Column column) {
        return isActive() && keyOf(column.index()) < 0;
    }

    /** A scope for a node above the grouping. Its subqueries see only the keys, and aggregates. */
    Scope outputScope() {
        RelDataType inputRow = source.relation().getRowType();
        if (!declared) {
            return new Scope(source.names(), inputRow, context, Correlation.over(inputRow, context.analysis()), this);
        }
        RelDataType keyRow = TypeFactory.INSTANCE.rowOfTypes(keys.stream()
                .map(key -> TypeFactory.INSTANCE.nullable(TypeFactory.typeOf(key)))
                .toList());
        Correlation correlation = new Correlation(keyRow, context.analysis(), this::keyOf);
        return new Scope(source.names(), inputRow, context, correlation, this);
    }

    /** Checks a scope that was handed out before an aggregate call showed that the query is grouped. */
    void checkCorrelation(Scope scope) {
        if (!declared) {
            scope.correlation().requireUnused();
        }
    }

    /** Returns how many different lists of arguments have been made DISTINCT. */
    int noteDistinct(List<RexNode> arguments) {
        distinctArguments.add(arguments);
        return distinctArguments.size();
    }

    RexLocalRef add(Call call) {
        return new RexLocalRef(calls.computeIfAbsent(call, added -> calls.size()), resultType(call));
    }

    /** What {@link #add} gave, as a subquery reads it from the grouped row. */
    RexNode readThrough(Correlation correlation, RexLocalRef aggregate) {
        List<RelDataType> row = new ArrayList<>();
        keys.forEach(key -> row.add(TypeFactory.INSTANCE.nullable(TypeFactory.typeOf(key))));
        calls.keySet().forEach(call -> row.add(resultType(call)));
        return correlation.reference(TypeFactory.INSTANCE.rowOfTypes(row), keys.size() + aggregate.getIndex());
    }

    RexNode grouping(List<RexNode> arguments, SqlNode place) {
        if (arguments.isEmpty() || arguments.size() >= Long.SIZE || !keys.containsAll(arguments)) {
            throw Places.error(
                    ErrorCode.INVALID_STATEMENT, place, "The arguments of GROUPING must be 1 to 63 keys of GROUP BY");
        }
        return add(new Call(SqlStdOperatorTable.GROUPING, arguments, false, null, List.of()));
    }

    /** The keys, and then the aggregates. */
    RelNode build() {
        Map<RexNode, Integer> inputs = new LinkedHashMap<>();
        ToIntFunction<RexNode> column = value -> inputs.computeIfAbsent(value, added -> inputs.size());
        keys.forEach(key -> inputs.put(key, inputs.size()));
        List<AggregateCall> aggregates = new ArrayList<>();
        for (Call call : calls.keySet()) {
            List<RelFieldCollation> order = call.order().stream()
                    .map(key -> new RelFieldCollation(
                            column.applyAsInt(key.getKey()), key.getDirection(), key.getNullDirection()))
                    .toList();
            aggregates.add(AggregateCall.create(
                    call.function(),
                    call.distinct(),
                    /* approximate= */ false,
                    /* ignoreNulls= */ false,
                    List.of(),
                    call.arguments().stream().map(column::applyAsInt).toList(),
                    call.filter() == null ? -1 : column.applyAsInt(call.filter()),
                    null,
                    RelCollations.of(order),
                    resultType(call),
                    null));
        }
        RelNode input = Relations.project(
                source.relation(),
                List.copyOf(inputs.keySet()),
                inputScope.correlation().variables());
        return LogicalAggregate.create(input, List.of(), ImmutableBitSet.range(keys.size()), sets, aggregates);
    }

    /** The same expression over what {@link #build} made. */
    RexNode rewrite(RexNode expression, RelNode grouped, SqlNode place) {
        int key = positionOf(expression);
        return key >= 0 ? RexInputRef.of(key, grouped.getRowType()) : expression.accept(new Rewriter(grouped, place));
    }

    private int keyOf(int column) {
        return positionOf(RexInputRef.of(column, source.relation().getRowType()));
    }

    private static RelDataType resultType(Call call) {
        return call.function() instanceof AggregateOperator operator
                ? operator.resultType()
                : TypeFactory.INSTANCE.required(DataType.BIGINT);
    }

    private final class Rewriter extends RexShuttle {
        private final RelDataType groupedRow;
        private final SqlNode place;

        Rewriter(RelNode grouped, SqlNode place) {
            this.groupedRow = grouped.getRowType();
            this.place = place;
        }

        @Override
        public RexNode visitCall(RexCall call) {
            // A constant within a larger expression stays itself, even if it is also a key.
            int key = call.getOperands().isEmpty() ? -1 : positionOf(call);
            return key >= 0 ? RexInputRef.of(key, groupedRow) : super.visitCall(call);
        }

        @Override
        public RexNode visitLocalRef(RexLocalRef aggregate) {
            return RexInputRef.of(keys.size() + aggregate.getIndex(), groupedRow);
        }

        @Override
        public RexNode visitInputRef(RexInputRef reference) {
            int key = positionOf(reference);
            if (key >= 0) {
                return RexInputRef.of(key, groupedRow);
            }
            String name = Stream.concat(
                            source.names().columns().stream(),
                            source.names().items().stream().flatMap(item -> item.columns().stream()))
                    .filter(column -> column.index() == reference.getIndex())
                    .map(Namespace.Column::name)
                    .findFirst()
                    .orElse("?");
            throw notGrouped(name, place);
        }
    }
}
