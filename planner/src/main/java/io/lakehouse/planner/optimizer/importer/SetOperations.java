package io.lakehouse.planner.optimizer.importer;

import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.logical.Aggregate;
import io.lakehouse.planner.optimizer.logical.Identities;
import io.lakehouse.planner.optimizer.logical.Join;
import io.lakehouse.planner.optimizer.logical.JoinType;
import io.lakehouse.planner.optimizer.logical.Plan;
import io.lakehouse.planner.optimizer.logical.Relation;
import io.lakehouse.planner.optimizer.logical.Union;
import io.lakehouse.planner.optimizer.logical.Window;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Terms;
import io.lakehouse.storage.type.DataType;
import java.util.List;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.sql.SqlKind;

/** Expresses set operations by union, grouping and semi joins, in which nulls equal one another. */
final class SetOperations {
    private final Identities identities;

    SetOperations(Identities identities) {
        this.identities = identities;
    }

    Plan read(SetOp operation, List<Plan> inputs) {
        if (operation.kind == SqlKind.UNION) {
            List<Column> columns = identities.copies(inputs.get(0).result());
            Plan union = new Plan(new Union(columns, Lists.map(inputs, Plan::asBranch)), columns);
            return operation.all ? union : distinct(union);
        }
        JoinType type = operation.kind == SqlKind.INTERSECT ? JoinType.SEMI : JoinType.ANTI;
        Plan result = operation.all ? inputs.get(0) : distinct(inputs.get(0));
        for (Plan next : inputs.subList(1, inputs.size())) {
            Relation join = operation.all ? match(type, numbered(result), numbered(next)) : match(type, result, next);
            result = new Plan(join, result.result());
        }
        return result;
    }

    private static Plan distinct(Plan input) {
        return new Plan(Aggregate.distinct(input.relation(), input.result()), input.result());
    }

    /** Tells the copies of a row apart, so that the n-th on one side matches only the n-th on the other. */
    private Plan numbered(Plan input) {
        Column copy = identities.column(DataType.BIGINT);
        return new Plan(
                Window.numbering(input.relation(), input.result(), List.of(), copy),
                Lists.concat(input.result(), List.of(copy)));
    }

    private static Relation match(JoinType type, Plan left, Plan right) {
        return Join.of(type, left.relation(), right.relation(), Terms.allNotDistinct(left.result(), right.result()));
    }
}
