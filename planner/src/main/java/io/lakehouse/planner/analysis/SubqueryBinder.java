package io.lakehouse.planner.analysis;

import com.google.common.collect.ImmutableList;
import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.BoundFunction;
import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.execution.function.builtin.BuiltinFunctions;
import io.lakehouse.planner.algebra.AggregateOperator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.FormNode;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Binds subqueries in expressions. Each becomes a scalar, EXISTS, IN or SOME subquery, perhaps under NOT. */
final class SubqueryBinder {
    private final ExpressionBinder binder;
    private final Scalars scalars;

    SubqueryBinder(ExpressionBinder binder) {
        this.binder = binder;
        this.scalars = binder.scalars();
    }

    RexNode scalar(SqlNode query) {
        return RexSubQuery.scalar(subquery(query, 1).relation());
    }

    /** The rows as an array. An aggregate ignores the order of its input, so it is given the query's sort keys. */
    RexNode array(SqlNode query) {
        RelNode rows = subquery(query, 1).relation();
        int column = 0;
        if (rows instanceof Project project
                && project.getInput() instanceof Sort
                && project.getProjects().get(0) instanceof RexInputRef value) {
            column = value.getIndex();
            rows = project.getInput();
        }
        RelCollation order = rows instanceof Sort sort ? sort.getCollation() : RelCollations.EMPTY;
        Arguments element =
                Arguments.of(TypeFactory.typeOf(Relations.columns(rows).get(column)));
        BoundFunction function = BuiltinFunctions.registry().resolve("array_agg", element);
        AggregateOperator operator = new AggregateOperator(function, Set.of());
        AggregateCall call = AggregateCall.create(
                operator,
                /* distinct= */ false,
                /* approximate= */ false,
                /* ignoreNulls= */ false,
                List.of(),
                List.of(column),
                /* filterArg= */ -1,
                null,
                order,
                operator.resultType(),
                null);
        RelNode gathered = LogicalAggregate.create(rows, List.of(), ImmutableBitSet.of(), null, List.of(call));
        return scalars.call(
                "coalesce", query, RexSubQuery.scalar(gathered), Scalars.constant(function.resultType(), List.of()));
    }

    RexNode exists(SqlNode query) {
        if (!query.isA(SqlKind.QUERY)) {
            throw Places.error(ErrorCode.SYNTAX, query, "EXISTS needs a query");
        }
        return RexSubQuery.exists(binder.subquery(query).relation());
    }

    RexNode in(SqlNode value, SqlNode query) {
        return some(value, SqlKind.EQUALS, query);
    }

    /** {@code value op ANY (..)} and {@code value op ALL (..)}; the latter is NOT ANY of the opposite comparison. */
    RexNode quantified(SqlCall call) {
        SqlKind comparison = ((SqlQuantifyOperator) call.getOperator()).comparisonKind;
        if (call.getKind() == SqlKind.SOME) {
            return some(call.operand(0), comparison, call.operand(1));
        }
        return scalars.not(some(call.operand(0), comparison.negateNullSafe(), call.operand(1)), call);
    }

    private RexNode some(SqlNode value, SqlKind comparison, SqlNode candidates) {
        boolean fieldByField = comparison == SqlKind.EQUALS && !(candidates instanceof SqlNodeList);
        List<RexNode> values = fieldByField && FormNode.formOf(value) instanceof Form.Row row
                ? binder.bindAll(row.values())
                : List.of(binder.bind(value));
        if (candidates instanceof SqlNodeList list && comparison == SqlKind.EQUALS) {
            return scalars.call("contains", value, binder.bind(onlyArray(list)), values.get(0));
        }
        Output rows = candidates instanceof SqlNodeList list ? elementsOf(list) : subquery(candidates, values.size());
        List<DataType> types = new ArrayList<>();
        for (RexNode column : Relations.columns(rows.relation())) {
            Arguments pair = Scalars.describe(List.of(values.get(types.size()), column));
            types.add(TypeRules.comparisonType(pair)
                    .orElseThrow(() -> Scalars.noCommonType("The value and the subquery", pair.types(), value)));
        }
        RelNode relation = Relations.cast(rows.relation(), types, scalars, candidates);
        ImmutableList<RexNode> operands = ImmutableList.copyOf(scalars.castAll(values, types, value));
        return comparison == SqlKind.EQUALS
                ? RexSubQuery.in(relation, operands)
                : RexSubQuery.some(relation, operands, SqlStdOperatorTable.some(comparison));
    }

    private static SqlNode onlyArray(SqlNodeList list) {
        if (list.size() != 1) {
            throw Places.error(ErrorCode.SYNTAX, list, "ANY and ALL need a query or an array");
        }
        return list.get(0);
    }

    private Output elementsOf(SqlNodeList list) {
        SqlNode unnest = new Form.TableFunction("unnest", List.of(onlyArray(list)), Map.of(), false)
                .at(list.getParserPosition());
        return subquery(SqlStdOperatorTable.EXPLICIT_TABLE.createCall(list.getParserPosition(), unnest), 1);
    }

    private Output subquery(SqlNode query, int columnCount) {
        Output rows = binder.subquery(query);
        if (rows.labels().size() != columnCount) {
            throw Places.error(
                    ErrorCode.INVALID_STATEMENT,
                    query,
                    "This subquery must return " + (columnCount == 1 ? "one column" : columnCount + " columns")
                            + ", but returns " + rows.labels().size());
        }
        return rows;
    }
}
