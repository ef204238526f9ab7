package io.lakehouse.planner.optimizer.logical;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.expression.Expression.Column;
import io.lakehouse.planner.optimizer.scalar.ColumnSet;
import io.lakehouse.planner.optimizer.scalar.Lists;
import io.lakehouse.planner.optimizer.scalar.Traits;
import io.lakehouse.storage.work.Checkpoints;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A node of the logical plan.
 *
 * <p>Expressions name columns by numbers that are unique in the whole plan, not by position. So a rewrite can move a
 * relation or a predicate without renumbering anything, and no node is needed merely to rename, reorder or drop
 * columns: a relation may yield columns that nobody reads. An expression that reads a column which no input yields is
 * <i>correlated</i>: the column belongs to the left side of an enclosing lateral join. Keys and arguments that are
 * declared as a {@code Column} always belong to the node's input.
 */
public sealed interface Relation permits Relation.Leaf, Relation.Unary, Join, Union, Recursion, With {
    List<Column> output();

    /** Adds the {@link #output} to a list, so that a long chain of joins need not copy it at each link. */
    default void addOutput(List<Column> columns) {
        columns.addAll(output());
    }

    List<Relation> inputs();

    Relation withInputs(List<Relation> inputs);

    /** Every expression and column that this node itself reads. */
    List<Expression> expressions();

    /** Rewrites this node's own expressions, but not the keys and arguments that must remain columns. */
    default Relation mapExpressions(UnaryOperator<Expression> rewrite) {
        return this;
    }

    default ColumnSet columns() {
        return ColumnSet.of(output());
    }

    default Relation mapInputs(UnaryOperator<Relation> rewrite) {
        Checkpoints.pass();
        List<Relation> inputs = inputs();
        List<Relation> rewritten = Lists.map(inputs, rewrite);
        return Lists.sameInstances(inputs, rewritten) ? this : withInputs(rewritten);
    }

    /** Rewrites every node of the tree, each after its inputs. */
    default Relation rewriteUpwards(UnaryOperator<Relation> rewrite) {
        return rewrite.apply(mapInputs(input -> input.rewriteUpwards(rewrite)));
    }

    default boolean anyNode(Predicate<Relation> test) {
        Checkpoints.pass();
        return test.test(this) || Lists.any(inputs(), input -> input.anyNode(test));
    }

    /** Whether this node itself evaluates something that may differ each time. */
    default boolean isVolatile() {
        return Lists.any(expressions(), Traits::isVolatile);
    }

    /** Whether any expression in the tree reads one of the columns. */
    default boolean reads(ColumnSet columns) {
        return anyNode(node -> Lists.any(node.expressions(), columns::touches));
    }

    /** The columns that the tree reads but does not define. */
    default ColumnSet correlatedColumns() {
        ColumnSet read = ColumnSet.of(expressions());
        ColumnSet supplied = ColumnSet.EMPTY;
        for (Relation input : inputs()) {
            read = read.union(input.correlatedColumns());
            supplied = supplied.with(input.output());
        }
        return read.minus(supplied);
    }

    /** A relation with no inputs. */
    sealed interface Leaf extends Relation permits Scan, Rows, Series, WorkTable, SharedScan {
        @Override
        default List<Relation> inputs() {
            return List.of();
        }

        @Override
        default Relation withInputs(List<Relation> inputs) {
            return this;
        }

        @Override
        default List<Expression> expressions() {
            return List.of();
        }
    }

    /** A relation with one input. */
    sealed interface Unary extends Relation permits Filter, Compute, Aggregate, Window, Unnest, Sort, Limit, TopRows {
        Relation input();

        Relation withInput(Relation newInput);

        @Override
        default List<Relation> inputs() {
            return List.of(input());
        }

        @Override
        default Relation withInputs(List<Relation> inputs) {
            return withInput(inputs.get(0));
        }
    }
}
