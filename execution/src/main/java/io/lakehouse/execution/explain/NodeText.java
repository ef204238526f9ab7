package io.lakehouse.execution.explain;

import static java.util.stream.Collectors.joining;

import io.lakehouse.execution.expression.Expression;
import io.lakehouse.execution.function.FunctionKind;
import io.lakehouse.execution.plan.AggregateCall;
import io.lakehouse.execution.plan.JoinKey;
import io.lakehouse.execution.plan.PlanNode;
import io.lakehouse.execution.plan.WindowCall;
import io.lakehouse.execution.rows.SortKey;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Describes single plan nodes. Columns are named after the fields and expressions that they come from. */
final class NodeText {
    private static final int MAX_NAME_LENGTH = 60;

    private final List<Snapshot> snapshots;
    private final IdentityHashMap<PlanNode, List<String>> knownNames = new IdentityHashMap<>();

    NodeText(List<Snapshot> snapshots) {
        this.snapshots = snapshots;
    }

    /** A title, and then any lines of detail. */
    List<String> describe(PlanNode node) {
        if (node instanceof PlanNode.Scan scan) {
            return describeScan(scan);
        }
        if (node instanceof PlanNode.Join join) {
            return describeJoin(join);
        }
        if (node instanceof PlanNode.Unary unary) {
            return List.of(title(unary, names(unary.input())));
        }
        if (node instanceof PlanNode.Values values) {
            return List.of("Values " + values.rows().size() + (values.rows().size() == 1 ? " row" : " rows"));
        }
        if (node instanceof PlanNode.Series series) {
            return List.of("Series " + series.start() + " to " + series.stop() + " by " + series.step());
        }
        if (node instanceof PlanNode.RecursiveUnion recursion) {
            return List.of("Recursive union " + (recursion.distinct() ? "" : "all ") + recursion.id());
        }
        return List.of(node instanceof PlanNode.WorkTable table ? "Previous round of " + table.id() : "Union all");
    }

    private List<String> describeScan(PlanNode.Scan scan) {
        String title = "Scan " + snapshots.get(scan.slot()).name() + " " + names(scan);
        if (scan.predicate().equals(Expression.Literal.TRUE)) {
            return List.of(title);
        }
        return List.of(
                title,
                "filter: "
                        + scan.predicate()
                                .toSql(field -> scan.fields().get(field).name()));
    }

    private List<String> describeJoin(PlanNode.Join join) {
        List<String> left = names(join.left());
        List<String> right = names(join.right());
        List<String> conditions = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            String operator = switch (key.nulls()) {
                case NEVER_MATCH -> " = ";
                case MATCH -> " IS NOT DISTINCT FROM ";
                case UNKNOWN -> " IN ";
            };
            conditions.add(left.get(key.left()) + operator + right.get(key.right()));
        }
        if (!join.residual().equals(Expression.Literal.TRUE)) {
            conditions.add(join.residual().toSql(concatenate(left, right)::get));
        }
        String title = (join.keys().isEmpty() ? "Nested-loop join " : "Hash join ")
                + join.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                + (conditions.isEmpty() ? "" : " on " + String.join(" AND ", conditions));
        return join.estimatedRows() < 0 ? List.of(title) : List.of(title, "estimated rows: " + join.estimatedRows());
    }

    private String title(PlanNode.Unary node, List<String> input) {
        if (node instanceof PlanNode.Filter filter) {
            return "Filter " + filter.predicate().toSql(input::get);
        }
        if (node instanceof PlanNode.Project project) {
            return "Project "
                    + project.expressions().stream()
                            .map(expression -> expression.toSql(input::get))
                            .toList();
        }
        if (node instanceof PlanNode.Aggregate aggregate) {
            List<String> keys = pick(input, aggregate.keys());
            String sets = aggregate.groupingSets().stream()
                    .map(set -> pick(keys, set).toString())
                    .collect(joining(", "));
            return "Aggregate " + calls(aggregate.calls(), input) + (keys.isEmpty() ? "" : " by " + sets);
        }
        if (node instanceof PlanNode.Sort sort) {
            return "Sort by " + order(sort.keys(), input);
        }
        if (node instanceof PlanNode.TopN top) {
            return "Top " + range(top.offset(), top.count()) + " by " + order(top.keys(), input);
        }
        if (node instanceof PlanNode.Limit limit) {
            return "Limit " + range(limit.offset(), limit.count());
        }
        if (node instanceof PlanNode.Window window) {
            return "Window "
                    + calls(window.calls().stream().map(WindowCall::call).toList(), input)
                    + (window.partitionBy().isEmpty() ? "" : " partition by " + pick(input, window.partitionBy()))
                    + (window.orderBy().isEmpty() ? "" : " order by " + order(window.orderBy(), input));
        }
        if (node instanceof PlanNode.Unnest unnest) {
            return "Unnest " + pick(input, unnest.collections()) + (unnest.withOrdinality() ? " with ordinality" : "");
        }
        return "Shared subplan " + ((PlanNode.Shared) node).id();
    }

    private static String range(Expression offset, Expression count) {
        boolean noOffset = offset instanceof Expression.Literal literal
                && (literal.value() == null || literal.value().equals(0L));
        return count + (noOffset ? "" : " offset " + offset);
    }

    private static String order(List<SortKey> keys, List<String> input) {
        return keys.stream()
                .map(key -> input.get(key.column())
                        + (key.descending() ? " DESC" : "")
                        + (key.nullsFirst() ? " NULLS FIRST" : ""))
                .collect(joining(", "));
    }

    private static List<String> calls(List<AggregateCall> calls, List<String> input) {
        return calls.stream().map(call -> call(call, input)).toList();
    }

    private static String call(AggregateCall call, List<String> input) {
        boolean star =
                call.arguments().isEmpty() && call.function().definition().kind() == FunctionKind.AGGREGATE;
        return call.function().name() + "(" + (call.distinct() ? "DISTINCT " : "")
                + (star ? "*" : String.join(", ", pick(input, call.arguments())))
                + (call.orderBy().isEmpty() ? "" : " ORDER BY " + order(call.orderBy(), input)) + ")"
                + (call.hasFilter() ? " FILTER (" + input.get(call.filter()) + ")" : "");
    }

    private List<String> names(PlanNode node) {
        List<String> names = knownNames.get(node);
        if (names == null) {
            List<String> meaningful = meaningfulNames(node);
            names = IntStream.range(0, node.types().size())
                    .mapToObj(column -> column < meaningful.size() ? shorten(meaningful.get(column)) : "#" + column)
                    .toList();
            knownNames.put(node, names);
        }
        return names;
    }

    /** Names for as many of the first columns as have one. */
    private List<String> meaningfulNames(PlanNode node) {
        if (node instanceof PlanNode.Scan scan) {
            return pick(scan.fields().stream().map(Field::name).toList(), scan.outputs());
        }
        if (node instanceof PlanNode.Leaf) {
            return List.of();
        }
        List<String> input = names(node.inputs().get(0));
        if (node instanceof PlanNode.Join join) {
            return pick(concatenate(concatenate(input, names(join.right())), List.of("mark")), join.outputs());
        }
        if (node instanceof PlanNode.Project project) {
            return project.expressions().stream()
                    .map(expression -> expression.toSql(input::get))
                    .toList();
        }
        if (node instanceof PlanNode.Aggregate aggregate) {
            return concatenate(pick(input, aggregate.keys()), calls(aggregate.calls(), input));
        }
        if (node instanceof PlanNode.Window window) {
            return concatenate(
                    input, calls(window.calls().stream().map(WindowCall::call).toList(), input));
        }
        return node instanceof PlanNode.Unnest unnest ? pick(input, unnest.kept()) : input;
    }

    private static String shorten(String name) {
        if (name.codePointCount(0, name.length()) <= MAX_NAME_LENGTH) {
            return name;
        }
        return name.substring(0, name.offsetByCodePoints(0, MAX_NAME_LENGTH)) + "..";
    }

    private static List<String> pick(List<String> names, List<Integer> positions) {
        return positions.stream().map(names::get).toList();
    }

    private static List<String> concatenate(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
