package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.statement.Nodes;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.ActionKind;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.MergeClause;
import io.lakehouse.planner.syntax.MergeClause.Match;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/**
 * Plans a MERGE as one pass over its source and its target:
 *
 * <pre>
 * SELECT handles, action, values..
 * FROM source [LEFT|RIGHT|FULL] JOIN target ON condition
 *   CROSS JOIN LATERAL (SELECT CASE .. END AS action)
 * WHERE action IS NOT NULL
 * </pre>
 *
 * Each clause selects its own values, and computes them only for its own rows.
 */
final class MergePlanner {
    private static final String CHOICE = "$merge";
    private static final String ACTION = "$action";
    private static final String MARKER = "$source";
    private static final String PRESENT = "$present";

    private final DataChange.Merge merge;
    private final Target target;
    private final SelectList list;
    private final List<RowAction> actions = new ArrayList<>();

    MergePlanner(DataChange.Merge merge, Target target) {
        this.merge = merge;
        this.target = target;
        this.list = new SelectList(target);
    }

    ChangePlan plan(StatementContext context) {
        requireDistinctAliases();
        int actionPosition = list.add(action());
        SqlNode choice = Nodes.select(List.of(Nodes.as(chooseAction(), ACTION)), null, null);
        SqlNode from = Nodes.crossJoin(join(), Nodes.as(Nodes.lateral(choice), CHOICE));
        SqlNode select = Nodes.select(list.items(), from, Nodes.isNotNull(action()));
        return new RowChangePlan(target, list, select, actions, OptionalInt.of(actionPosition), context);
    }

    private void requireDistinctAliases() {
        SqlNode source = merge.source();
        SqlNode name = source.getKind() == SqlKind.AS ? ((SqlCall) source).operand(1) : source;
        if (name instanceof SqlIdentifier identifier
                && new QualifiedName(identifier.names).last().equalsIgnoreCase(target.alias())) {
            throw new LakehouseException(
                    ErrorCode.INVALID_STATEMENT,
                    "The source and the target of the MERGE are both called '" + target.alias()
                            + "': give one of them another alias");
        }
    }

    private SqlNode join() {
        boolean keepsSource = !clauses(Match.NOT_MATCHED_BY_TARGET).isEmpty();
        if (clauses(Match.NOT_MATCHED_BY_SOURCE).isEmpty()) {
            JoinType type = keepsSource ? JoinType.LEFT : JoinType.INNER;
            return Nodes.join(merge.source(), type, target.fromItem(), merge.condition());
        }
        // Any column of the source may be null by itself, so one is added that is null only where the join pads.
        SqlNode marker = Nodes.select(List.of(Nodes.as(Nodes.trueValue(), PRESENT)), null, null);
        SqlNode source = Nodes.crossJoin(merge.source(), Nodes.as(marker, MARKER));
        return Nodes.join(source, keepsSource ? JoinType.FULL : JoinType.RIGHT, target.fromItem(), merge.condition());
    }

    private SqlNode chooseAction() {
        List<SqlNode> unmatched = new ArrayList<>();
        List<SqlNode> choices = new ArrayList<>();
        if (!clauses(Match.NOT_MATCHED_BY_TARGET).isEmpty()) {
            unmatched.add(Nodes.isNull(target.handles().get(0)));
            choices.add(chooseAmong(Match.NOT_MATCHED_BY_TARGET));
        }
        if (!clauses(Match.NOT_MATCHED_BY_SOURCE).isEmpty()) {
            unmatched.add(Nodes.isNull(Nodes.name(MARKER, PRESENT)));
            choices.add(chooseAmong(Match.NOT_MATCHED_BY_SOURCE));
        }
        return Nodes.choice(unmatched, choices, chooseAmong(Match.MATCHED));
    }

    /** The index of the action of the first such clause that applies, or null. */
    private SqlNode chooseAmong(Match match) {
        List<SqlNode> conditions = new ArrayList<>();
        List<SqlNode> results = new ArrayList<>();
        SqlNode otherwise = null;
        for (MergeClause clause : clauses(match)) {
            if (otherwise != null) {
                throw new LakehouseException(
                        ErrorCode.INVALID_STATEMENT,
                        "A WHEN clause of the MERGE can never apply: one of its kind with no condition comes before it");
            }
            SqlNode condition = clause.condition();
            if (condition == null) {
                otherwise = addAction(clause);
            } else {
                conditions.add(new Form.InClause("the condition of a WHEN clause", scoped(match, condition)).node());
                results.add(addAction(clause));
            }
        }
        return Nodes.choice(conditions, results, otherwise == null ? Nodes.nullValue() : otherwise);
    }

    private SqlNode addAction(MergeClause clause) {
        if (clause.action() instanceof MergeClause.DoNothing) {
            return Nodes.nullValue();
        }
        int index = actions.size();
        actions.add(toAction(clause, index));
        return Nodes.number(index);
    }

    private RowAction toAction(MergeClause clause, int index) {
        UnaryOperator<SqlNode> guard = value -> guarded(clause.match(), value, index);
        UnaryOperator<SqlNode> ofSource = name -> new Form.Without(target.alias(), name).node();
        List<String> names = target.snapshot().schema().names();
        MergeClause.Action action = clause.action();
        if (action instanceof MergeClause.Update update) {
            return new RowAction(ActionKind.UPDATE, list.update(update.assignments(), guard));
        }
        if (action instanceof MergeClause.Insert insert) {
            InsertColumns columns = InsertColumns.of(target.snapshot(), insert.columns());
            return new RowAction(ActionKind.INSERT, list.insert(columns, insert.values(), guard));
        }
        if (action instanceof MergeClause.Delete) {
            return RowAction.DELETE;
        }
        ActionKind kind = action instanceof MergeClause.UpdateAll ? ActionKind.UPDATE : ActionKind.INSERT;
        List<SqlNode> namesakes = names.stream().map(Nodes::name).toList();
        return new RowAction(kind, list.insert(InsertColumns.of(target.snapshot(), List.of()), namesakes, ofSource));
    }

    /** A value that raises no error for the rows of other clauses. */
    private SqlNode guarded(Match match, SqlNode value, int index) {
        SqlNode scoped = scoped(match, value);
        if (value instanceof SqlIdentifier || value instanceof SqlLiteral || value instanceof SqlDynamicParam) {
            return scoped;
        }
        return Nodes.choice(List.of(Nodes.equal(action(), Nodes.number(index))), List.of(scoped), Nodes.nullValue());
    }

    /** A clause sees only the sides that have a row. */
    private SqlNode scoped(Match match, SqlNode expression) {
        return switch (match) {
            case MATCHED -> expression;
            case NOT_MATCHED_BY_TARGET -> new Form.Without(target.alias(), expression).node();
            case NOT_MATCHED_BY_SOURCE -> new Form.OnlyIn(target.alias(), expression).node();
        };
    }

    private List<MergeClause> clauses(Match match) {
        return merge.clauses().stream()
                .filter(clause -> clause.match() == match)
                .toList();
    }

    private static SqlNode action() {
        return Nodes.name(CHOICE, ACTION);
    }
}
