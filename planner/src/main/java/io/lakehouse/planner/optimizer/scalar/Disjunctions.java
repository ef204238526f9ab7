package io.lakehouse.planner.optimizer.scalar;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.execution.expression.Expression.InList;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expressions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws simpler predicates out of an OR, which cannot be pushed down or used as a join key as a whole. */
public final class Disjunctions {
    private Disjunctions() {}

    /** The conjuncts of an equivalent predicate: {@code (a AND b) OR (a AND c)} gives {@code a} and {@code b OR c}. */
    public static List<Expression> factor(Expression predicate) {
        List<List<Expression>> branches = Lists.map(Expressions.disjuncts(predicate), Expressions::conjuncts);
        if (branches.size() < 2 || Traits.isVolatile(predicate)) {
            return List.of(predicate);
        }
        // A term that can fail must stay behind the terms that guard it.
        List<Expression> common = Lists.filter(
                Lists.distinct(branches.get(0)),
                term -> Lists.all(branches, branch -> branch.contains(term)) && !Traits.canFail(term));
        if (common.isEmpty()) {
            return List.of(predicate);
        }
        List<List<Expression>> rests =
                Lists.map(branches, branch -> Lists.filter(branch, term -> !common.contains(term)));
        if (!Lists.any(rests, List::isEmpty)) {
            common.add(Expressions.or(Lists.map(rests, Expressions::and)));
        }
        return common;
    }

    /** What an OR implies about some columns alone: nothing, unless each of its branches restricts them. */
    public static List<Expression> implied(Expression predicate, ColumnSet columns) {
        List<Expression> branches = Expressions.disjuncts(predicate);
        if (branches.size() < 2 || !columns.touches(predicate)) {
            return List.of();
        }
        List<Expression> weakened = new ArrayList<>();
        for (Expression branch : branches) {
            List<Expression> terms = new ArrayList<>();
            for (Expression term : Expressions.conjuncts(branch)) {
                if (!columns.owns(term)) {
                    terms.addAll(implied(term, columns));
                } else if (!Traits.canFail(term)) {
                    terms.add(term);
                }
            }
            if (terms.isEmpty()) {
                return List.of();
            }
            weakened.add(Expressions.and(terms));
        }
        return Expressions.conjuncts(Expressions.or(Lists.distinct(weakened)));
    }

    /** Makes one IN list of the neighbouring terms that compare the same column with literals. */
    static List<Expression> gatherEqualities(List<Expression> terms) {
        List<Expression> gathered = new ArrayList<>();
        int start = 0;
        while (start < terms.size()) {
            InList first = asList(terms.get(start));
            List<Expression> items = new ArrayList<>();
            int end = start;
            for (; first != null && end < terms.size(); end++) {
                InList next = asList(terms.get(end));
                if (next == null || !next.value().equals(first.value())) {
                    break;
                }
                items.addAll(next.items());
            }
            gathered.add(first != null && end > start + 1 ? new InList(first.value(), items) : terms.get(start));
            start = Math.max(end, start + 1);
        }
        return gathered;
    }

    private static @Nullable InList asList(Expression term) {
        if (term instanceof InList in) {
            return in.value() instanceof Column && Lists.all(in.items(), Literal.class::isInstance) ? in : null;
        }
        return Comparison.of(term)
                .filter(comparison -> comparison.operator() == Comparison.Operator.EQUAL && comparison.isEquality())
                .flatMap(comparison -> comparison.oriented(Column.class::isInstance, Literal.class::isInstance))
                .map(equality -> new InList(equality.left(), List.of(equality.right())))
                .orElse(null);
    }
}
