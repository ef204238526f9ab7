package io.lakehouse.sqllogic.random;

import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The types of generated columns and expressions. Few values each, so that keys repeat; the last two are extremes. */
enum ValueKind {
    INTEGER("INTEGER", "0", "1", "2", "3", "-1", "7", "10", "2147483647", "-2147483648"),
    BIGINT("BIGINT", "0", "1", "2", "-3", "10", "5000000000", "9223372036854775807", "-9223372036854775808"),
    DECIMAL("DECIMAL(9, 2)", "0", "1", "2.5", "-0.01", "10", "3.33", "9999999.99", "-9999999.99"),
    WIDE_DECIMAL(
            "DECIMAL(28, 3)",
            "0",
            "1",
            "2.5",
            "-7.125",
            "9223372036854775.808",
            "999999999999999999999999.999",
            "-18446744073709551.616"),
    /** Sums of these are exact in any order. */
    DOUBLE("DOUBLE", "0", "-0.0", "1", "2.5", "-0.25", "10", "NaN", "Infinity", "-Infinity"),
    VARCHAR(
            "VARCHAR",
            "",
            "a",
            "ab",
            "A",
            "b ",
            "1",
            "a%c",
            "東京",
            "\uFFFD",
            "😀",
            "a long common prefix: x",
            "a long common prefix: y"),
    DATE("DATE", "1970-01-01", "1969-12-31", "2024-02-29", "2024-03-31", "2023-12-31", "0001-01-01", "9999-12-31"),
    TIMESTAMP(
            "TIMESTAMP",
            "1970-01-01 00:00:00",
            "1969-12-31 23:59:59.999999",
            "2024-02-29 00:00:00",
            "2024-02-29 12:30:00.5",
            "0001-01-01 00:00:00",
            "9999-12-31 23:59:59.999999"),
    BOOLEAN("BOOLEAN", "true", "false", "true", "false");

    static final List<ValueKind> EXACT_NUMBERS = List.of(INTEGER, BIGINT, DECIMAL, WIDE_DECIMAL);

    private static final int EXTREMES = 2;

    final String sqlType;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> samples;

    ValueKind(String sqlType, String... samples) {
        this.sqlType = sqlType;
        this.samples = List.of(samples);
    }

    /** A typed constant that both engines read alike; now and then a null or an extreme. */
    String literal(Random random) {
        if (random.nextInt(7) == 0) {
            return cast("NULL");
        }
        int choices = random.nextInt(4) == 0 ? samples.size() : samples.size() - EXTREMES;
        return cast("'" + samples.get(random.nextInt(choices)) + "'");
    }

    String cast(String expression) {
        return "CAST(" + expression + " AS " + sqlType + ")";
    }

    /** The name of the generated tables' column of this kind. */
    String columnName() {
        return "c_" + name().toLowerCase(Locale.ROOT);
    }
}
