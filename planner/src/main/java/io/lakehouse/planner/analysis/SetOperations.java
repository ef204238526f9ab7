package io.lakehouse.planner.analysis;

import io.lakehouse.execution.function.TypeRules;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSetOperator;

/** Binds UNION, INTERSECT and EXCEPT. */
final class SetOperations {
    private SetOperations() {}

    static Output bind(SqlCall call, Context context) {
        // A chain of one kind of UNION, however long, becomes one node.
        Deque<SqlNode> queries = new ArrayDeque<>(List.of(call.<SqlNode>operand(1)));
        SqlNode left = call.operand(0);
        while (call.getKind() == SqlKind.UNION
                && left instanceof SqlCall link
                && link.getOperator().equals(call.getOperator())) {
            queries.push(link.operand(1));
            left = link.operand(0);
        }
        queries.push(left);
        List<Output> inputs = new ArrayList<>();
        for (SqlNode query : queries) {
            inputs.add(QueryBinder.bind(query, context));
        }
        return combine(call, readQuotedLiterals(inputs, call, context), context);
    }

    /** A quoted literal in a select list is read as the type that the other queries give its column. */
    private static List<Output> readQuotedLiterals(List<Output> inputs, SqlCall call, Context context) {
        Map<Integer, List<RexNode>> columns = new HashMap<>();
        for (Output input : inputs) {
            List<RexNode> values = input.relation() instanceof Project project
                    ? project.getProjects()
                    : Relations.columns(input.relation());
            for (int i = 0; i < values.size(); i++) {
                columns.computeIfAbsent(i, added -> new ArrayList<>()).add(values.get(i));
            }
        }
        Map<Integer, DataType> readAs = new HashMap<>();
        columns.forEach(
                (position, values) -> Scalars.tryCommonType(values).ifPresent(type -> readAs.put(position, type)));
        List<Output> read = new ArrayList<>();
        for (Output input : inputs) {
            List<DataType> types = new ArrayList<>(input.types());
            for (int i = 0; i < types.size(); i++) {
                if (types.get(i).kind() == TypeKind.VARCHAR) {
                    types.set(i, readAs.getOrDefault(i, DataType.VARCHAR));
                }
            }
            read.add(
                    types.equals(input.types())
                            ? input
                            : new Output(
                                    Relations.cast(input.relation(), types, context.scalars(), call), input.labels()));
        }
        return read;
    }

    static boolean keepsDuplicates(SqlCall call) {
        return ((SqlSetOperator) call.getOperator()).isAll();
    }

    static Output combine(SqlCall call, List<Output> inputs, Context context) {
        List<DataType> types = inputs.get(0).types();
        for (Output input : inputs) {
            types = commonTypes(types, input.types(), call);
        }
        List<RelNode> relations = new ArrayList<>();
        for (Output input : inputs) {
            relations.add(Relations.cast(input.relation(), types, context.scalars(), call));
        }
        RelNode combined = switch (call.getKind()) {
            case UNION -> LogicalUnion.create(relations, keepsDuplicates(call));
            case INTERSECT -> LogicalIntersect.create(relations, keepsDuplicates(call));
            default -> LogicalMinus.create(relations, keepsDuplicates(call));
        };
        return new Output(combined, withoutOrigins(inputs.get(0).labels()));
    }

    static List<Label> withoutOrigins(List<Label> labels) {
        return labels.stream().map(label -> Label.of(label.name())).toList();
    }

    static List<DataType> commonTypes(List<DataType> left, List<DataType> right, SqlCall call) {
        if (left.size() != right.size()) {
            throw Places.error(
                    ErrorCode.INVALID_STATEMENT,
                    call,
                    "The queries of " + call.getKind() + " must have the same number of columns, but have "
                            + left.size() + " and " + right.size());
        }
        List<DataType> common = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            List<DataType> pair = List.of(left.get(i), right.get(i));
            common.add(TypeRules.commonSupertype(pair)
                    .orElseThrow(() -> Scalars.noCommonType(
                            "The values of column " + (common.size() + 1) + " of " + call.getKind(), pair, call)));
        }
        return common;
    }
}
