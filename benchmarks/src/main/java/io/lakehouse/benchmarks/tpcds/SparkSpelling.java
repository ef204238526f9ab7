package io.lakehouse.benchmarks.tpcds;

/** Rewrites what only Spark understands in the queries into standard SQL. Both engines get the rewritten text. */
final class SparkSpelling {
    /** The integers that the queries divide. Spark's {@code /} gives a fraction where standard SQL truncates. */
    private static final String INTEGER_DIVIDENDS =
            "(inv_after|household_demographics\\.hd_dep_count|ss_qty|[scw]r_item_qty) /";

    private SparkSpelling() {}

    static String toStandard(String sql) {
        return sql.replace('`', '"')
                .replaceAll("(?i)interval (\\d+) days?\\b", "INTERVAL '$1' DAY")
                .replaceAll(INTEGER_DIVIDENDS, "CAST($1 AS DOUBLE) /")
                // Spark's quotient is null where the divisor is 0, which this one is at small scale factors.
                .replace("/ cast(pmc AS", "/ cast(nullif(pmc, 0) AS")
                // Spark's concat is null if an argument is, as ours and || are. DuckDB's leaves nulls out.
                .replace("concat(c_last_name, ', ', c_first_name)", "c_last_name || ', ' || c_first_name")
                // A reserved word in DuckDB.
                .replace(") at,", ") \"at\",")
                // Spark's schema has its own name for this column.
                .replaceAll("c_last_review_date\\b", "c_last_review_date_sk");
    }
}
