package io.lakehouse.planner.optimizer.scalar;

import io.lakehouse.execution.evaluation.ConstantFolder;
import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.And;
import io.lakehouse.execution.expression.Expression.Call;
import io.lakehouse.execution.expression.Expression.Case;
import io.lakehouse.execution.expression.Expression.Coalesce;
import io.lakehouse.execution.expression.Expression.InList;
import io.lakehouse.execution.expression.Expression.Literal;
import io.lakehouse.execution.expression.Expression.Not;
import io.lakehouse.execution.expression.Expression.Or;
import io.lakehouse.execution.expression.Expressions;
import java.util.ArrayList;
import java.util.List;

/**
 * Folds constants with the executor's own kernels and applies the identities of three-valued logic. It never adds an
 * error: a constant that fails is left for the row that reaches it. Parameters, the time and whatever depends on the
 * time zone stay as they are, so that the plan can be run again.
 */
public final class Simplifier {
    private Simplifier() {}

    /** The conjuncts of the simplified predicates, in order and without repeats. */
    public static List<Expression> conditions(List<Expression> predicates) {
        List<Expression> conjuncts = new ArrayList<>();
        for (Expression predicate : predicates) {
            conjuncts.addAll(Expressions.conjuncts(simplify(predicate)));
        }
        return withoutRepeats(conjuncts);
    }

    public static Expression simplify(Expression expression) {
        return expression.children().isEmpty() && !(expression instanceof Call)
                ? expression
                : simplifyTop(Terms.mapChildren(expression, Simplifier::simplify));
    }

    private static Expression simplifyTop(Expression expression) {
        if (Lists.all(expression.children(), Literal.class::isInstance)) {
            return ConstantFolder.fold(expression);
        }
        if (Traits.isStrict(expression) && Lists.any(expression.children(), Traits::isNullLiteral)) {
            return Terms.nullOf(expression.type());
        }
        if (expression instanceof And and) {
            return and.terms().contains(Literal.FALSE)
                    ? Literal.FALSE
                    : Expressions.and(withoutRepeats(Expressions.conjuncts(and)));
        }
        if (expression instanceof Or or) {
            return or.terms().contains(Literal.TRUE)
                    ? Literal.TRUE
                    : Expressions.or(Disjunctions.gatherEqualities(withoutRepeats(Expressions.disjuncts(or))));
        }
        if (expression instanceof Not not) {
            return negate(not.input());
        }
        if (expression instanceof InList in && in.items().size() == 1) {
            return simplifyTop(Terms.equal(in.value(), in.items().get(0)));
        }
        if (expression instanceof Case choice) {
            return simplifyCase(choice);
        }
        return expression instanceof Coalesce coalesce ? simplifyCoalesce(coalesce) : expression;
    }

    private static List<Expression> withoutRepeats(List<Expression> terms) {
        List<Expression> distinct = Lists.distinct(terms);
        return distinct.size() == terms.size() || Lists.any(terms, Traits::isVolatile) ? terms : distinct;
    }

    private static Expression negate(Expression predicate) {
        if (predicate instanceof Not not) {
            return not.input();
        }
        if (predicate instanceof And and) {
            return Expressions.or(Lists.map(and.terms(), Simplifier::negate));
        }
        if (predicate instanceof Or or) {
            return Expressions.and(Lists.map(or.terms(), Simplifier::negate));
        }
        return Comparison.of(predicate)
                .map(comparison -> comparison.operator().negated().apply(comparison.left(), comparison.right()))
                .orElseGet(() -> new Not(predicate));
    }

    private static Expression simplifyCase(Case choice) {
        List<Expression.When> reachable = new ArrayList<>();
        Expression otherwise = choice.otherwise();
        for (Expression.When branch : choice.branches()) {
            if (branch.condition().equals(Literal.TRUE)) {
                otherwise = branch.result();
                break;
            }
            if (!Traits.isNeverTrue(branch.condition())) {
                reachable.add(branch);
            }
        }
        return reachable.isEmpty() ? otherwise : new Case(reachable, otherwise);
    }

    private static Expression simplifyCoalesce(Coalesce coalesce) {
        List<Expression> reachable = new ArrayList<>();
        for (Expression operand : coalesce.operands()) {
            if (!Traits.isNullLiteral(operand)) {
                reachable.add(operand);
                if (operand instanceof Literal) {
                    break;
                }
            }
        }
        return reachable.size() == 1 ? reachable.get(0) : new Coalesce(reachable);
    }
}
