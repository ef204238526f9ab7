package io.lakehouse.planner.optimizer.importer;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.algebra.RexTranslator;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Assignment;
import io.lakehouse.planner.optimizer.logical.Compute;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Measure;
import io.lakehouse.planner.optimizer.logical.Ordering;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.scalar.Lists;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.sql.SqlKind;

/** Reads an aggregate. */
final class Aggregates {
    private Aggregates() {}

    static Plan read(LogicalAggregate node, Plan input, Identities identities) {
        // Two keys can be one column under two names, and yet belong to different grouping sets.
        List<Column> fields = new ArrayList<>(input.result());
        List<Column> keys = new ArrayList<>();
        List<Assignment> copies = new ArrayList<>();
        for (int field : node.getGroupSet()) {
            Column column = fields.get(field);
            if (keys.contains(column)) {
                fields.set(field, identities.copy(column));
                copies.add(new Assignment(fields.get(field), column));
            }
            keys.add(fields.get(field));
        }
        List<Column> result = new ArrayList<>(keys);
        List<Measure> calls = new ArrayList<>();
        List<Aggregate.Grouping> groupings = new ArrayList<>();
        for (AggregateCall call : node.getAggCallList()) {
            Column column = identities.column(TypeFactory.toDataType(call.getType()));
            List<Column> arguments = Lists.map(call.getArgList(), fields::get);
            result.add(column);
            if (call.getAggregation().getKind() == SqlKind.GROUPING) {
                groupings.add(new Aggregate.Grouping(column, arguments));
            } else {
                calls.add(new Measure(
                        column,
                        RexTranslator.functionOf(call.getAggregation()),
                        arguments,
                        call.isDistinct(),
                        call.hasFilter() ? fields.get(call.filterArg) : null,
                        orderings(call.getCollation(), fields)));
            }
        }
        List<List<Column>> sets = Lists.map(node.getGroupSets(), set -> Lists.map(set.asList(), fields::get));
        return new Plan(new Aggregate(Compute.of(input.relation(), copies), keys, sets, calls, groupings), result);
    }

    static List<Ordering> orderings(RelCollation collation, List<Column> fields) {
        return Lists.map(
                collation.getFieldCollations(),
                key -> new Ordering(
                        fields.get(key.getFieldIndex()),
                        key.getDirection().isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST));
    }
}
