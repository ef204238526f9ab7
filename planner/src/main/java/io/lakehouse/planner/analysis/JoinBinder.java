package io.lakehouse.planner.analysis;

import static java.util.Objects.requireNonNull;

import io.lakehouse.execution.function.OperatorNames;
import io.lakehouse.planner.algebra.TypeFactory;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.Suggestions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Binds one join whose left side is already bound. */
final class JoinBinder {
    private final SqlJoin join;
    private final JoinRelType type;
    private final Source left;
    private final Context context;
    private final Context lateral;
    private final Scalars scalars;

    /** A column of USING on either side, at its position in the joined row. */
    private record SharedColumn(Namespace.Column left, Namespace.Column right) {}

    JoinBinder(SqlJoin join, Source left, Context context, Context lateral) {
        this.join = join;
        this.type = typeOf(join);
        this.left = left;
        this.context = context;
        this.lateral = lateral;
        this.scalars = context.scalars();
    }

    Source bind() {
        checkCondition();
        FromItem rightItem = FromItem.of(join.getRight());
        boolean byName = join.isNatural() || join.getConditionType() == JoinConditionType.USING;
        if (type == JoinRelType.INNER && !byName && Generators.isGenerator(rightItem)) {
            Source expanded = new Generators(rightItem, lateral).besideIfDependent(left);
            if (expanded != null) {
                Scope scope = expanded.scope(context);
                RexNode on = on(scope);
                return new Source(
                        Relations.filter(
                                expanded.relation(), on, scope.correlation().variables()),
                        expanded.names());
            }
        }
        Scope leftScope = left.scope(lateral);
        Source right = new FromBinder(context, lateral.inside(leftScope)).bind(join.getRight());
        List<RelDataType> types =
                new ArrayList<>(RelOptUtil.getFieldTypeList(left.relation().getRowType()));
        types.addAll(RelOptUtil.getFieldTypeList(right.relation().getRowType()));
        Namespace names = left.names().followedBy(right.names(), left.width());
        Scope scope = new Scope(names, TypeFactory.INSTANCE.rowOfTypes(types), context);

        List<SharedColumn> shared = byName ? sharedColumns(right) : List.of();
        RexNode condition = byName ? allEqual(shared, scope) : on(scope);
        RelNode joined = leftScope.correlation().isUsed()
                ? correlate(right.relation(), condition, leftScope.correlation(), scope.correlation())
                : LogicalJoin.create(
                        left.relation(),
                        right.relation(),
                        List.of(),
                        condition,
                        scope.correlation().variables(),
                        type);
        return type.projectsRight() ? merge(new Source(joined, names), shared) : new Source(joined, left.names());
    }

    private static JoinRelType typeOf(SqlJoin join) {
        return switch (join.getJoinType()) {
            case INNER, CROSS, COMMA -> JoinRelType.INNER;
            case LEFT -> JoinRelType.LEFT;
            case RIGHT -> JoinRelType.RIGHT;
            case FULL -> JoinRelType.FULL;
            case LEFT_SEMI_JOIN -> JoinRelType.SEMI;
            case LEFT_ANTI_JOIN -> JoinRelType.ANTI;
            default -> throw Places.error(ErrorCode.UNSUPPORTED, join, "This kind of join is not supported");
        };
    }

    private void checkCondition() {
        boolean cross = join.getJoinType() == JoinType.CROSS || join.getJoinType() == JoinType.COMMA;
        boolean hasCondition = join.getCondition() != null;
        if (join.isNatural() && (cross || hasCondition)) {
            throw Places.error(ErrorCode.SYNTAX, join, "A NATURAL join takes no CROSS, ON or USING");
        }
        if (!join.isNatural() && cross == hasCondition) {
            throw Places.error(
                    ErrorCode.SYNTAX,
                    join,
                    cross
                            ? "A CROSS JOIN takes no ON or USING"
                            : "This join needs ON or USING, or must be a CROSS JOIN");
        }
    }

    private RexNode on(Scope scope) {
        SqlNode condition = join.getCondition();
        return condition == null ? Scalars.TRUE : new ExpressionBinder(scope, "ON").condition(condition);
    }

    private List<SharedColumn> sharedColumns(Source right) {
        List<String> names = join.isNatural()
                ? visibleNames(left)
                        .filter(name -> visibleNames(right).anyMatch(name::equalsIgnoreCase))
                        .toList()
                : SqlIdentifier.simpleNames((SqlNodeList) requireNonNull(join.getCondition()));
        List<SharedColumn> shared = names.stream()
                .map(name -> new SharedColumn(
                        sharedColumn(left, name, "left"),
                        sharedColumn(right, name, "right").shifted(left.width())))
                .toList();
        if (new HashSet<>(shared).size() < shared.size()) {
            throw Places.error(ErrorCode.INVALID_STATEMENT, join, "USING names a column twice");
        }
        return shared;
    }

    private static Stream<String> visibleNames(Source source) {
        return source.names().columns().stream()
                .filter(column -> !column.hidden())
                .map(Namespace.Column::name);
    }

    private Namespace.Column sharedColumn(Source side, String name, String sideName) {
        Namespace.Column column = Namespace.find(side.names().columns(), name, join);
        if (column == null) {
            throw Places.error(
                    ErrorCode.COLUMN_NOT_FOUND,
                    join,
                    "Column '" + name + "' does not exist on the " + sideName + " side of this join."
                            + Suggestions.didYouMean(name, visibleNames(side).toList()));
        }
        return column;
    }

    private RexNode allEqual(List<SharedColumn> shared, Scope scope) {
        List<RexNode> equalities = shared.stream()
                .map(pair -> scalars.call(
                        OperatorNames.EQUAL, join, scope.reference(pair.left()), scope.reference(pair.right())))
                .toList();
        return scalars.and(equalities, join);
    }

    /** Puts one column in place of each pair of USING, before the others. Qualified names still find both. */
    private Source merge(Source joined, List<SharedColumn> shared) {
        if (shared.isEmpty()) {
            return joined;
        }
        List<RexNode> values = Relations.columns(joined.relation());
        List<Namespace.Column> merged = new ArrayList<>();
        List<Namespace.Column> others = new ArrayList<>(joined.names().columns());
        for (SharedColumn pair : shared) {
            Namespace.Column kept = type == JoinRelType.RIGHT ? pair.right() : pair.left();
            if (type == JoinRelType.FULL) {
                values.add(scalars.call(
                        "coalesce",
                        join,
                        values.get(pair.left().index()),
                        values.get(pair.right().index())));
                kept = new Namespace.Column(Label.of(kept.name()), values.size() - 1, false);
            }
            merged.add(kept);
            others.removeAll(List.of(pair.left(), pair.right()));
        }
        merged.addAll(others);
        return new Source(
                Relations.project(joined.relation(), values),
                new Namespace(joined.names().items(), merged));
    }

    /** A join whose right side reads the left. */
    private RelNode correlate(RelNode right, RexNode condition, Correlation leftRow, Correlation joinedRow) {
        if (type.generatesNullsOnLeft()) {
            throw Places.error(
                    ErrorCode.INVALID_STATEMENT, join, "The right side of a RIGHT or FULL join cannot read the left");
        }
        if (type == JoinRelType.INNER) {
            return Relations.filter(correlate(right, leftRow), condition, joinedRow.variables());
        }
        if (joinedRow.isUsed()) {
            throw Places.error(
                    ErrorCode.UNSUPPORTED,
                    join,
                    "A correlated subquery in the ON clause of an outer LATERAL join is not supported");
        }
        RexNode onRight = condition.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return column.getIndex() < left.width()
                        ? leftRow.reference(column.getIndex())
                        : RexInputRef.of(column.getIndex() - left.width(), right.getRowType());
            }
        });
        return correlate(Relations.filter(right, onRight, Set.of()), leftRow);
    }

    private RelNode correlate(RelNode right, Correlation leftRow) {
        CorrelationId id = leftRow.variables().iterator().next();
        return LogicalCorrelate.create(left.relation(), right, List.of(), id, leftRow.usedColumns(), type);
    }
}
