package io.lakehouse.sqllogic.random;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Typed expressions whose meaning is the same in Lakehouse and DuckDB. */
final class RandomExpressions {
    private final Choices choose;
    private final Subqueries subqueries;

    /** Makes queries of one column that may refer to the enclosing scope. */
    interface Subqueries {
        boolean allowed();

        String anyRows(ValueKind kind, Scope outer);

        String atMostOneRow(ValueKind kind, Scope outer);
    }

    RandomExpressions(Choices choose, Subqueries subqueries) {
        this.choose = choose;
        this.subqueries = subqueries;
    }

    /** A column if the scope has one of the kind, else a constant. */
    String column(ValueKind kind, Scope scope) {
        List<String> columns = scope.ofKind(kind);
        return columns.isEmpty() ? kind.literal(choose.random) : choose.of(columns);
    }

    String any(ValueKind kind, Scope scope, int depth) {
        if (depth <= 0 || (kind != ValueKind.BOOLEAN && choose.oneIn(2))) {
            return choose.oneIn(5) ? kind.literal(choose.random) : column(kind, scope);
        }
        Supplier<String> same = () -> any(kind, scope, depth - 1);
        return switch (choose.below(12)) {
            case 0 ->
                "CASE WHEN " + predicate(scope, depth - 1) + " THEN " + same.get()
                        + (choose.oneIn(3) ? "" : " ELSE " + same.get()) + " END";
            case 1 -> choose.of("coalesce", "nullif") + "(" + same.get() + ", " + same.get() + ")";
            case 2 -> subqueries.allowed() ? "(" + subqueries.atMostOneRow(kind, scope) + ")" : same.get();
            default -> particular(kind, scope, depth - 1);
        };
    }

    private String particular(ValueKind kind, Scope scope, int depth) {
        Function<ValueKind, String> of = argument -> any(argument, scope, depth);
        return switch (kind) {
            case BOOLEAN -> "(" + predicate(scope, depth) + ")";
            case INTEGER, BIGINT -> kind.cast(integer(kind, of));
            case DECIMAL, WIDE_DECIMAL -> kind.cast(decimal(kind, of));
            case DOUBLE ->
                choose.oneIn(3)
                        ? choose.of("abs", "floor", "ceil", "-") + "(" + of.apply(kind) + ")"
                        : "(" + of.apply(kind) + choose.of(" + ", " - ", " * ") + of.apply(kind) + ")";
            case VARCHAR -> text(of);
            case DATE -> kind.cast(choose.oneIn(2) ? of.apply(ValueKind.TIMESTAMP) : shifted(of.apply(kind)));
            case TIMESTAMP ->
                kind.cast(
                        switch (choose.below(3)) {
                            case 0 -> of.apply(ValueKind.DATE);
                            case 1 ->
                                "date_trunc('" + choose.of("year", "quarter", "month", "week", "day", "hour") + "', "
                                        + of.apply(kind) + ")";
                            default -> shifted(of.apply(kind));
                        });
        };
    }

    private String integer(ValueKind kind, Function<ValueKind, String> of) {
        return switch (choose.below(7)) {
            case 0 -> "length(" + of.apply(ValueKind.VARCHAR) + ")";
            case 1 ->
                "EXTRACT(" + choose.of("YEAR", "QUARTER", "MONTH", "DAY", "WEEK") + " FROM " + of.apply(ValueKind.DATE)
                        + ")";
            case 2 -> of.apply(choose.of(List.of(ValueKind.INTEGER, ValueKind.DECIMAL, ValueKind.BOOLEAN)));
            case 3 -> of.apply(kind) + choose.of(" / ", " % ") + choose.of("2", "3", "(-7)");
            case 4 -> "strpos(" + of.apply(ValueKind.VARCHAR) + ", " + of.apply(ValueKind.VARCHAR) + ")";
            default -> of.apply(kind) + choose.of(" + ", " - ", " * ") + of.apply(ValueKind.INTEGER);
        };
    }

    private String decimal(ValueKind kind, Function<ValueKind, String> of) {
        return switch (choose.below(4)) {
            case 0 -> choose.of("abs", "floor", "ceil", "round", "-") + "(" + of.apply(kind) + ")";
            case 1 -> of.apply(choose.of(ValueKind.EXACT_NUMBERS));
            default -> of.apply(kind) + choose.of(" + ", " - ", " * ") + of.apply(ValueKind.DECIMAL);
        };
    }

    private String text(Function<ValueKind, String> of) {
        String text = of.apply(ValueKind.VARCHAR);
        return switch (choose.below(5)) {
            case 0 -> "(" + text + " || " + of.apply(ValueKind.VARCHAR) + ")";
            case 1 -> "substring(" + text + ", " + (1 + choose.below(3)) + ", " + choose.below(3) + ")";
            case 2 -> choose.of("upper", "lower", "trim") + "(" + text + ")";
            case 3 -> "replace(" + text + ", 'a', " + of.apply(ValueKind.VARCHAR) + ")";
            default -> ValueKind.VARCHAR.cast(of.apply(choose.of(ValueKind.EXACT_NUMBERS)));
        };
    }

    private String shifted(String time) {
        return time + " + INTERVAL '" + choose.below(40) + "' " + choose.of("DAY", "MONTH");
    }

    String predicate(Scope scope, int depth) {
        ValueKind kind = choose.kind();
        String left = any(kind, scope, depth - 1);
        Supplier<String> constant = () -> kind.literal(choose.random);
        String not = choose.of(" ", " NOT ");
        return switch (choose.below(depth > 0 ? 14 : 7)) {
            case 0 -> left + " IS" + not + "NULL";
            case 1 -> left + not + "IN (" + String.join(", ", choose.some(4, constant)) + ")";
            case 2 -> left + not + "BETWEEN " + constant.get() + " AND " + constant.get();
            case 3 ->
                any(ValueKind.VARCHAR, scope, depth - 1)
                        + not
                        + choose.of("LIKE", "ILIKE")
                        + choose.of(" 'a%'", " '_'", " '%b%'", " '%京'", " 'a long common prefix:%'", " 'a_c'");
            case 4 -> left + comparison() + comparable(kind).literal(choose.random);
            case 5 -> left + comparison() + any(comparable(kind), scope, depth - 1);
            case 6 -> left + " IS" + not + "DISTINCT FROM " + any(kind, scope, depth - 1);
            case 7, 8, 9 ->
                "(" + predicate(scope, depth - 1) + choose.of(") AND (", ") OR (") + predicate(scope, depth - 1) + ")";
            case 10 ->
                choose.oneIn(2)
                        ? "NOT (" + predicate(scope, depth - 1) + ")"
                        : "(" + predicate(scope, depth - 1) + ") IS" + not + choose.of("TRUE", "FALSE");
            default ->
                subqueries.allowed() ? quantified(left, not, subqueries.anyRows(kind, scope)) : left + " IS NOT NULL";
        };
    }

    private String quantified(String left, String not, String query) {
        return switch (choose.below(5)) {
            case 0, 1 -> not + "EXISTS (" + query + ")";
            case 2, 3 -> left + not + "IN (" + query + ")";
            default -> left + comparison() + choose.of("ANY", "ALL") + " (" + query + ")";
        };
    }

    String comparison() {
        return choose.of(" = ", " = ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    private ValueKind comparable(ValueKind kind) {
        if (kind == ValueKind.DATE || kind == ValueKind.TIMESTAMP) {
            return choose.of(List.of(kind, ValueKind.DATE, ValueKind.TIMESTAMP));
        }
        return ValueKind.EXACT_NUMBERS.contains(kind) && choose.oneIn(2) ? choose.of(ValueKind.EXACT_NUMBERS) : kind;
    }

    /** An aggregate call of the kind, with a place for OVER. */
    String aggregate(ValueKind kind, Scope scope, String over) {
        String argument = column(kind, scope);
        String distinct = over.isEmpty() && choose.oneIn(4) ? "DISTINCT " : "";
        String filter = choose.oneIn(5) ? " FILTER (WHERE " + column(ValueKind.BOOLEAN, scope) + ")" : "";
        String call;
        if (kind == ValueKind.BIGINT && choose.oneIn(2)) {
            call = choose.oneIn(2)
                    ? "count(*)"
                    : "count(" + distinct + choose.of(scope.columns()).sql() + ")";
        } else if (scope.ofKind(kind).isEmpty()) {
            return "CASE WHEN count(*)" + over + " > 1 THEN " + argument + " END";
        } else if (kind == ValueKind.BOOLEAN) {
            call = choose.of("bool_and(", "bool_or(") + argument + ")";
        } else if ((ValueKind.EXACT_NUMBERS.contains(kind) || kind == ValueKind.DOUBLE) && choose.oneIn(2)) {
            call = "sum(" + distinct + argument + ")";
        } else {
            call = choose.of("min(", "max(") + argument + ")";
        }
        return kind.cast(call + filter + over);
    }

    /**
     * A window function that tells rows apart. Equal rows may take its values in any order, so two of these in one
     * select list could pair their values in either way.
     */
    String rowWindow(ValueKind kind, Scope scope) {
        String byRow = orderedWindow(scope) + ", " + scope.totalOrder();
        if (kind == ValueKind.BIGINT && choose.oneIn(2)) {
            return choose.of("row_number()", "ntile(3)") + byRow + ")";
        }
        return switch (choose.below(3)) {
            case 0 -> choose.of("lag(", "lead(") + column(kind, scope) + ", " + choose.below(3) + ")" + byRow + ")";
            case 1 -> choose.of("first_value(", "last_value(") + column(kind, scope) + ")" + byRow + " ROWS" + frame();
            default -> aggregate(kind, scope, byRow + " ROWS" + frame());
        };
    }

    /** A window function that gives tied rows one value. */
    String peerWindow(ValueKind kind, Scope scope) {
        if (kind == ValueKind.BIGINT && choose.oneIn(2)) {
            return choose.of("rank()", "dense_rank()") + orderedWindow(scope) + ")";
        }
        return switch (choose.below(3)) {
            case 0 -> aggregate(kind, scope, orderedWindow(scope) + " GROUPS" + frame());
            case 1 -> aggregate(kind, scope, orderedWindow(scope) + ")");
            default -> aggregate(kind, scope, partitionedWindow(scope) + ")");
        };
    }

    private String partitionedWindow(Scope scope) {
        return choose.oneIn(3)
                ? " OVER ("
                : " OVER (PARTITION BY " + choose.of(scope.columns()).sql();
    }

    private String orderedWindow(Scope scope) {
        return partitionedWindow(scope) + " ORDER BY "
                + choose.of(scope.columns()).sql() + choose.of("", " DESC") + choose.of(" NULLS FIRST", " NULLS LAST");
    }

    private String frame() {
        String start = choose.of("UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW");
        return " BETWEEN " + start + " AND " + choose.of("CURRENT ROW", "1 FOLLOWING", "UNBOUNDED FOLLOWING") + ")";
    }
}
