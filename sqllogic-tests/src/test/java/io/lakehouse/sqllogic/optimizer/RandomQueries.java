package io.lakehouse.sqllogic.optimizer;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes random queries that are rich in shape and poor in types: joins, subqueries, grouping, windows and set
 * operations, nested and correlated, over small integers with nulls. Every query has two columns, one right answer and
 * no errors. A scope is the list of columns that an expression may name.
 */
final class RandomQueries {
    private static final int TABLES = 3;
    private static final int VALUES = 4;
    private static final int MAX_ROWS = 7;

    private final Random random;
    private int aliases;

    /** A FROM clause and its columns. */
    private record Source(String sql, List<String> columns) {}

    RandomQueries(long seed) {
        this.random = new Random(seed);
    }

    List<String> tables() {
        List<String> statements = new ArrayList<>();
        for (int table = 0; table < TABLES; table++) {
            statements.add("CREATE TABLE t" + table + " (a INT, b INT)");
            String rows = IntStream.rangeClosed(0, 1 + random.nextInt(MAX_ROWS))
                    .mapToObj(row -> "(" + cell() + ", " + cell() + ")")
                    .collect(Collectors.joining(", "));
            statements.add("INSERT INTO t" + table + " VALUES " + rows);
        }
        return statements;
    }

    String next() {
        aliases = 0;
        return query(List.of(), 1 + random.nextInt(2));
    }

    private String query(List<String> outer, int depth) {
        return switch (random.nextInt(depth > 0 ? 14 : 11)) {
            case 0 -> grouped(outer, depth, pick("%s", "%s", "ROLLUP (%s)"));
            case 1 -> global(outer, depth);
            case 2 -> windowed(outer, depth);
            case 3 -> "SELECT DISTINCT" + plain(outer, depth).substring("SELECT".length());
            case 4 ->
                "%s ORDER BY 1 %s, 2 LIMIT %d OFFSET %d"
                        .formatted(plain(outer, depth), pick("", "DESC"), random.nextInt(VALUES), random.nextInt(2));
            case 11, 12 ->
                "(%s) %s%s (%s)"
                        .formatted(
                                query(outer, depth - 1),
                                pick("UNION", "INTERSECT", "EXCEPT"),
                                pick("", " ALL"),
                                query(outer, depth - 1));
            case 13 -> withCommonTable(outer, depth);
            default -> plain(outer, depth);
        };
    }

    private String plain(List<String> outer, int depth) {
        Source source = source(outer, depth);
        List<String> scope = both(source.columns(), outer);
        return select(value(scope, depth), value(source.columns(), 0), source, scope, depth);
    }

    private String grouped(List<String> outer, int depth, String grouping) {
        Source source = source(outer, depth);
        String key = pick(source.columns());
        String having = random.nextBoolean() ? "" : " HAVING " + condition(both(List.of(key), outer), 0);
        return select(key, aggregate(source), source, both(source.columns(), outer), depth) + " GROUP BY "
                + grouping.formatted(key) + having;
    }

    private String global(List<String> outer, int depth) {
        Source source = source(outer, depth);
        String having = random.nextInt(4) > 0 ? "" : " HAVING count(*) " + comparison() + " " + constant();
        return select(aggregate(source), aggregate(source), source, both(source.columns(), outer), depth) + having;
    }

    private String windowed(List<String> outer, int depth) {
        Source source = source(outer, depth);
        String window = "%s OVER (PARTITION BY %s ORDER BY %s)"
                .formatted(pick("rank()", aggregate(source)), pick(source.columns()), pick(source.columns()));
        return select(pick(source.columns()), window, source, both(source.columns(), outer), depth);
    }

    private String withCommonTable(List<String> outer, int depth) {
        String name = alias();
        Source first = named(name);
        Source second = named(name);
        Source both = new Source(first.sql() + ", " + second.sql(), both(first.columns(), second.columns()));
        return "WITH %s AS (%s) %s"
                .formatted(
                        name,
                        query(outer, depth - 1),
                        select(pick(first.columns()), pick(second.columns()), both, both.columns(), 0));
    }

    private String select(String first, String second, Source source, List<String> scope, int depth) {
        String where = random.nextInt(4) == 0 ? "" : " WHERE " + condition(scope, depth);
        return "SELECT " + first + " AS a, " + second + " AS b FROM " + source.sql() + where;
    }

    private Source source(List<String> outer, int depth) {
        Source left = item(outer, depth);
        while (random.nextInt(3) == 0 && left.columns().size() < 2 * TABLES) {
            boolean lateral = depth > 0 && random.nextInt(3) == 0;
            Source right = lateral
                    ? named("LATERAL (" + query(both(left.columns(), outer), depth - 1) + ")")
                    : item(outer, depth);
            String equality = pick(left.columns()) + " = " + pick(right.columns());
            List<String> columns = both(left.columns(), right.columns());
            String on = pick(equality, equality + " AND " + condition(columns, 0), condition(columns, 0));
            String kind = lateral ? pick("INNER", "LEFT") : pick("INNER", "INNER", "LEFT", "RIGHT", "FULL");
            left = new Source(
                    "%s %s JOIN %s ON %s".formatted(left.sql(), kind, right.sql(), lateral ? "TRUE" : on), columns);
        }
        return left;
    }

    private Source item(List<String> outer, int depth) {
        return depth > 0 && random.nextInt(4) == 0
                ? named("(" + query(outer, depth - 1) + ")")
                : named("t" + random.nextInt(TABLES));
    }

    private Source named(String relation) {
        String alias = alias();
        return new Source(relation + " " + alias, List.of(alias + ".a", alias + ".b"));
    }

    private String condition(List<String> scope, int depth) {
        return switch (random.nextInt(depth > 0 ? 15 : 10)) {
            case 0, 1 -> "(%s AND %s)".formatted(condition(scope, depth), condition(scope, 0));
            case 2 -> "(%s OR %s)".formatted(condition(scope, depth), condition(scope, 0));
            case 3 -> "(NOT %s)".formatted(condition(scope, depth));
            case 4 -> "(%s IS %sNULL)".formatted(value(scope, depth), pick("", "NOT "));
            case 5 -> "(%s IS %sDISTINCT FROM %s)".formatted(pick(scope), pick("", "NOT "), pick(scope));
            case 6, 7 -> "(%s = %s)".formatted(scope.get(random.nextInt(Math.min(2, scope.size()))), pick(scope));
            case 10, 11 -> "(%sEXISTS (%s))".formatted(pick("", "NOT "), query(scope, depth - 1));
            case 12, 13 -> "(%s %sIN %s)".formatted(value(scope, 0), pick("", "NOT "), column("a", scope, depth));
            case 14 ->
                "(%s %s %s %s)".formatted(pick(scope), comparison(), pick("ANY", "ALL"), column("b", scope, depth));
            default -> "(%s %s %s)".formatted(pick(scope), comparison(), value(scope, depth));
        };
    }

    private String value(List<String> scope, int depth) {
        return switch (random.nextInt(depth > 0 ? 10 : 7)) {
            case 0 -> constant();
            case 1 -> "(%s + %s)".formatted(pick(scope), value(scope, depth));
            case 2 -> "coalesce(%s, %s)".formatted(value(scope, depth), constant());
            case 7 -> column(pick("max(a)", "count(*)", "count(b)", "sum(b)"), scope, depth);
            case 8 -> "(SELECT b FROM (%s) %s ORDER BY a, b LIMIT 1)".formatted(query(scope, depth - 1), alias());
            case 9 -> "CAST(%s AS INT)".formatted(condition(scope, depth));
            default -> pick(scope);
        };
    }

    private String column(String expression, List<String> scope, int depth) {
        return "(SELECT %s FROM (%s) %s)".formatted(expression, query(scope, depth - 1), alias());
    }

    private String aggregate(Source source) {
        return pick("count(*)", "count(%s)", "sum(%s)", "min(%s)", "max(%s)").formatted(pick(source.columns()));
    }

    private String comparison() {
        return pick("=", "<>", "<", "<=", ">", ">=");
    }

    private String cell() {
        return random.nextInt(VALUES + 1) == 0 ? "NULL" : constant();
    }

    private String constant() {
        return String.valueOf(random.nextInt(VALUES));
    }

    private String alias() {
        return "r" + aliases++;
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
