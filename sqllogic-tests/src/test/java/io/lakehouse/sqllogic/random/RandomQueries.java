package io.lakehouse.sqllogic.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Queries over {@link RandomTables} with one right answer: whatever limits rows orders them totally first. */
final class RandomQueries implements RandomExpressions.Subqueries {
    private static final int EXPRESSION_DEPTH = 2;
    private static final int MAX_NESTED_QUERIES = 3;

    private final Choices choose;
    private final RandomExpressions expressions;
    private final List<String> commonTables = new ArrayList<>();
    private int aliases;
    private int nestedLeft;

    private record Source(String sql, Scope scope) {}

    RandomQueries(Choices choose) {
        this.choose = choose;
        this.expressions = new RandomExpressions(choose, this);
    }

    String next() {
        aliases = 0;
        nestedLeft = choose.below(MAX_NESTED_QUERIES + 1);
        commonTables.clear();
        String query = query(choose.some(3, choose::kind), Scope.EMPTY);
        return commonTables.isEmpty() ? query : "WITH " + String.join(", ", commonTables) + " " + query;
    }

    @Override
    public boolean allowed() {
        return nestedLeft > 0;
    }

    @Override
    public String anyRows(ValueKind kind, Scope outer) {
        nestedLeft--;
        return query(List.of(kind), choose.oneIn(3) ? Scope.EMPTY : outer);
    }

    @Override
    public String atMostOneRow(ValueKind kind, Scope outer) {
        nestedLeft--;
        Source from = from();
        String rest = " FROM " + from.sql() + where(from.scope(), outer);
        return choose.oneIn(3)
                ? "SELECT " + expressions.column(kind, from.scope()) + rest + " ORDER BY 1 NULLS LAST LIMIT 1"
                : "SELECT " + expressions.aggregate(kind, from.scope(), "") + rest;
    }

    private String query(List<ValueKind> kinds, Scope outer) {
        String query = select(kinds, outer);
        if (allowed() && choose.oneIn(5)) {
            nestedLeft--;
            query += choose.of(" UNION", " INTERSECT", " EXCEPT") + choose.of(" ", " ALL ") + select(kinds, outer);
        }
        if (choose.oneIn(5)) {
            String order = IntStream.rangeClosed(1, kinds.size())
                    .mapToObj(i -> i + choose.of("", " DESC") + choose.of("", " NULLS FIRST"))
                    .collect(joining(", "));
            query += " ORDER BY " + order + " LIMIT " + choose.below(6) + choose.of("", "", " OFFSET 2");
        }
        return query;
    }

    private String select(List<ValueKind> kinds, Scope outer) {
        Source from = from();
        Scope scope = from.scope();
        String rest = " FROM " + from.sql() + where(scope, outer);
        Function<ValueKind, String> item;
        int shape = choose.below(6);
        if (shape < 2) {
            Scope keys = new Scope(
                    choose.oneIn(4)
                            ? List.of()
                            : choose.some(2, () -> choose.of(scope.columns())).stream()
                                    .distinct()
                                    .toList());
            item = kind -> keys.ofKind(kind).isEmpty()
                    ? expressions.aggregate(kind, scope, "")
                    : expressions.column(kind, keys);
            rest += grouping(keys, scope, outer);
        } else if (shape == 2) {
            AtomicBoolean rowWindowLeft = new AtomicBoolean(choose.oneIn(2));
            item = kind -> rowWindowLeft.getAndSet(false)
                    ? expressions.rowWindow(kind, scope)
                    : expressions.peerWindow(kind, scope);
        } else {
            item = kind -> expressions.any(kind, scope.plus(outer), EXPRESSION_DEPTH);
        }
        String items = IntStream.range(0, kinds.size())
                .mapToObj(i -> item.apply(kinds.get(i)) + " AS v" + i)
                .collect(joining(", "));
        return (choose.oneIn(6) ? "SELECT DISTINCT " : "SELECT ") + items + rest;
    }

    /** DuckDB loses the grand total of a correlated ROLLUP or CUBE over no rows, so those are not generated. */
    private String grouping(Scope keys, Scope scope, Scope outer) {
        String groupBy = "";
        if (!keys.columns().isEmpty()) {
            groupBy = " GROUP BY "
                    + (outer.columns().isEmpty() && choose.oneIn(5)
                            ? choose.of("ROLLUP (", "CUBE (") + keys.totalOrder() + ")"
                            : keys.totalOrder());
        }
        if (!choose.oneIn(4)) {
            return groupBy;
        }
        ValueKind kind = choose.of(scope.columns()).kind();
        return groupBy + " HAVING " + expressions.aggregate(kind, scope, "") + expressions.comparison()
                + kind.literal(choose.random);
    }

    private String where(Scope scope, Scope outer) {
        List<String> terms = new ArrayList<>();
        if (!outer.columns().isEmpty() && !choose.oneIn(4)) {
            terms.add(link(scope, outer));
        }
        if (!choose.oneIn(3)) {
            terms.add("(" + expressions.predicate(scope.plus(outer), EXPRESSION_DEPTH) + ")");
        }
        return terms.isEmpty() ? "" : " WHERE " + String.join(" AND ", terms);
    }

    /** A condition between two scopes, most often an equality. */
    private String link(Scope left, Scope right) {
        Scope.Column column = choose.of(right.columns());
        String operator = choose.oneIn(4) ? choose.of(expressions.comparison(), " IS NOT DISTINCT FROM ") : " = ";
        return "(" + expressions.column(column.kind(), left) + operator + column.sql() + ")";
    }

    private Source from() {
        Source source = relation();
        for (int joins = 0; joins < 2 && choose.oneIn(3); joins++) {
            source = allowed() && choose.oneIn(6) ? lateralJoin(source) : join(source, relation());
        }
        return source;
    }

    private Source join(Source left, Source right) {
        Scope both = left.scope().plus(right.scope());
        String condition = link(left.scope(), right.scope());
        if (choose.oneIn(3)) {
            condition += choose.of(" AND (", " AND (", " OR (") + expressions.predicate(both, 0) + ")";
        }
        return new Source(
                left.sql() + choose.of(" JOIN ", " JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ") + right.sql()
                        + " ON " + condition,
                both);
    }

    private Source lateralJoin(Source left) {
        Source right = derived(left.scope());
        return new Source(
                left.sql() + choose.of(" JOIN", " LEFT JOIN") + " LATERAL " + right.sql() + " ON TRUE",
                left.scope().plus(right.scope()));
    }

    private Source relation() {
        if (allowed() && choose.oneIn(4)) {
            return choose.oneIn(4) ? commonTableUsedTwice() : derived(Scope.EMPTY);
        }
        String alias = "r" + aliases++;
        List<Scope.Column> columns = new ArrayList<>(List.of(new Scope.Column(alias + ".id", ValueKind.INTEGER)));
        for (ValueKind kind : ValueKind.values()) {
            columns.add(new Scope.Column(alias + "." + kind.columnName(), kind));
        }
        return new Source(choose.of(RandomTables.NAMES) + " " + alias, new Scope(columns));
    }

    private Source derived(Scope outer) {
        nestedLeft--;
        List<ValueKind> kinds = choose.some(4, choose::kind);
        return aliased("(" + query(kinds, outer) + ")", kinds);
    }

    private Source commonTableUsedTwice() {
        nestedLeft--;
        List<ValueKind> kinds = choose.some(3, choose::kind);
        String name = "w" + aliases++;
        String definition = name + " AS (" + query(kinds, Scope.EMPTY) + ")";
        commonTables.add(definition);
        Source joined = join(aliased(name, kinds), aliased(name, kinds));
        return new Source("(" + joined.sql() + ")", joined.scope());
    }

    private Source aliased(String relation, List<ValueKind> kinds) {
        String alias = "r" + aliases++;
        return new Source(
                relation + " " + alias,
                new Scope(IntStream.range(0, kinds.size())
                        .mapToObj(i -> new Scope.Column(alias + ".v" + i, kinds.get(i)))
                        .toList()));
    }
}
