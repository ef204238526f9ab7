package io.lakehouse.execution.plan;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.rows.Batches;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * A step of a physical plan. Plans are immutable and hold no snapshot or parameter value, so one can be cached and run
 * many times at once.
 *
 * <p>Columns are named by their position in the input, and a node may have none. Nothing is converted implicitly:
 * columns that are compared, united or passed to a function already have the right types. Unless a node says otherwise
 * it keeps the order of its input, which for a join is the left one.
 */
public sealed interface PlanNode {
    /** The {@linkplain DataType#plain plain} types of the output's columns. */
    List<DataType> types();

    List<PlanNode> inputs();

    /** A node without inputs. */
    sealed interface Leaf extends PlanNode {
        @Override
        default List<PlanNode> inputs() {
            return List.of();
        }
    }

    /** A node with one input, whose columns it keeps unless it says otherwise. */
    sealed interface Unary extends PlanNode {
        PlanNode input();

        @Override
        default List<DataType> types() {
            return input().types();
        }

        @Override
        default List<PlanNode> inputs() {
            return List.of(input());
        }
    }

    /**
     * The rows of a table for which a predicate is TRUE.
     *
     * @param slot the table's position among the snapshots that the plan is run with
     * @param fields the top-level fields that are read; unused members of structs may be left out
     * @param predicate over {@code fields}
     * @param outputs the positions in {@code fields} of the output's columns
     */
    record Scan(int slot, List<Field> fields, Expression predicate, List<Integer> outputs) implements Leaf {
        /** Every row, with all the given fields. */
        public Scan(int slot, List<Field> fields) {
            this(slot, fields, Expression.Literal.TRUE, Batches.positions(0, fields.size()));
        }

        @Override
        public List<DataType> types() {
            return outputs.stream()
                    .map(output -> fields.get(output).type().plain())
                    .toList();
        }
    }

    /** Rows of expressions that read no column. */
    record Values(List<DataType> types, List<List<Expression>> rows) implements Leaf {}

    /** A BIGINT that counts from start to stop, both included. There are no rows if any of the three is null. */
    record Series(Expression start, Expression stop, Expression step) implements Leaf {
        @Override
        public List<DataType> types() {
            return List.of(DataType.BIGINT);
        }
    }

    record Filter(PlanNode input, Expression predicate) implements Unary {}

    record Project(PlanNode input, List<Expression> expressions) implements Unary {
        @Override
        public List<DataType> types() {
            return expressions.stream().map(Expression::type).toList();
        }
    }

    /**
     * Groups rows, in no particular order. The output is the keys, then the calls, and last, only if there are several
     * grouping sets, the INTEGER position of the row's set, from which GROUPING is computed. A key is null in the rows
     * of a set that lacks it. An empty set gives one row even for an empty input.
     *
     * @param keys input columns
     * @param groupingSets at least one; each lists positions in {@code keys}, and sets may repeat
     */
    record Aggregate(PlanNode input, List<Integer> keys, List<List<Integer>> groupingSets, List<AggregateCall> calls)
            implements Unary {
        /** A plain GROUP BY. */
        public Aggregate(PlanNode input, List<Integer> keys, List<AggregateCall> calls) {
            this(input, keys, List.of(Batches.positions(0, keys.size())), calls);
        }

        @Override
        public List<DataType> types() {
            List<DataType> types =
                    new ArrayList<>(keys.stream().map(input.types()::get).toList());
            calls.forEach(call -> types.add(call.function().resultType()));
            if (groupingSets.size() > 1) {
                types.add(DataType.INTEGER);
            }
            return types;
        }
    }

    /**
     * Pairs rows whose keys match and for which the residual is TRUE. The right input is put in a hash table, so it
     * should be the smaller. Without keys this is a nested-loop join. A join that spills loses the left input's order.
     *
     * @param residual over the left columns followed by the right ones
     * @param outputs positions among the left columns, then the right ones, and then the mark of a MARK join; the
     *     {@link JoinKind} says which of them exist
     * @param estimatedRows for EXPLAIN; negative if unknown
     */
    record Join(
            JoinKind kind,
            PlanNode left,
            PlanNode right,
            List<JoinKey> keys,
            Expression residual,
            List<Integer> outputs,
            long estimatedRows)
            implements PlanNode {
        @Override
        public List<DataType> types() {
            List<DataType> all = new ArrayList<>(left.types());
            all.addAll(right.types());
            all.add(DataType.BOOLEAN);
            return outputs.stream().map(all::get).toList();
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(left, right);
        }
    }

    /** A stable sort. */
    record Sort(PlanNode input, List<SortKey> keys) implements Unary {}

    /** A {@link Sort} followed by a {@link Limit}, which keeps no more rows than it needs. */
    record TopN(PlanNode input, List<SortKey> keys, Expression offset, Expression count) implements Unary {}

    /**
     * Skips {@code offset} rows and gives the next {@code count}. Both are BIGINT expressions that read no column; a
     * null offset is 0 and a null count is no limit.
     */
    record Limit(PlanNode input, Expression offset, Expression count) implements Unary {}

    /** Adds a column for each call. The rows come out in no particular order. */
    record Window(PlanNode input, List<Integer> partitionBy, List<SortKey> orderBy, List<WindowCall> calls)
            implements Unary {
        @Override
        public List<DataType> types() {
            List<DataType> types = new ArrayList<>(input.types());
            calls.forEach(call -> types.add(call.call().function().resultType()));
            return types;
        }
    }

    /** UNION ALL of at least one input. */
    record Union(List<PlanNode> inputs) implements PlanNode {
        @Override
        public List<DataType> types() {
            return inputs.get(0).types();
        }
    }

    /**
     * Repeats each row once for each element of its collections, which are walked side by side; the shorter ones are
     * padded with nulls. The output is the kept columns, one column for each array and two for each map, and then the
     * BIGINT position from 1 if it is asked for.
     *
     * @param kept the input columns that are repeated
     * @param collections input columns of arrays and maps
     * @param outer whether a row without elements gives one row of nulls, as in a left join
     */
    record Unnest(PlanNode input, List<Integer> kept, List<Integer> collections, boolean withOrdinality, boolean outer)
            implements Unary {
        @Override
        public List<DataType> types() {
            List<DataType> inputTypes = input.types();
            List<DataType> types =
                    new ArrayList<>(kept.stream().map(inputTypes::get).toList());
            for (int collection : collections) {
                inputTypes.get(collection).children().forEach(part -> types.add(part.type()));
            }
            if (withOrdinality) {
                types.add(DataType.BIGINT);
            }
            return types;
        }
    }

    /**
     * The rows of the seed, and then those of the step, again and again until it adds none.
     *
     * @param id by which {@link WorkTable}s in the step read the rows of the round before
     * @param distinct whether rows that were seen before are dropped
     */
    record RecursiveUnion(int id, PlanNode seed, PlanNode step, boolean distinct) implements PlanNode {
        @Override
        public List<DataType> types() {
            return seed.types();
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(seed, step);
        }
    }

    /** The previous round of the enclosing {@link RecursiveUnion} that has this id. */
    record WorkTable(int id, List<DataType> types) implements Leaf {}

    /**
     * A subplan that is run once, however many nodes with this id read it. One that reads a {@link WorkTable} of a
     * recursion around it is run once in each round.
     *
     * @param types the input's, kept so that a chain of shared subplans is not walked once for every path through it
     */
    record Shared(int id, PlanNode input, List<DataType> types) implements Unary {
        public Shared(int id, PlanNode input) {
            this(id, input, input.types());
        }
    }
}
