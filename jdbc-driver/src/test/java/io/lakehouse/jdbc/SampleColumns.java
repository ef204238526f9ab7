package io.lakehouse.jdbc;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;

/** A column of every type that a table can hold. */
final class SampleColumns {
    /** A type, a value of it in SQL, and what Arrow's {@code getObject} prints for that value. */
    record Sample(String type, String literal, String inArrow) {}

    static final List<Sample> ALL = List.of(
            new Sample("BOOLEAN", "TRUE", "true"),
            new Sample("INTEGER", "-7", "-7"),
            new Sample("BIGINT", "9007199254740993", "9007199254740993"),
            new Sample("REAL", "0.1", "0.1"),
            new Sample("DOUBLE", "0.1", "0.1"),
            new Sample("DECIMAL(12, 2)", "-12.50", "-12.50"),
            new Sample(
                    "DECIMAL(38, 1)",
                    "-1234567890123456789012345678901234567.8",
                    "-1234567890123456789012345678901234567.8"),
            new Sample("VARCHAR", "'東京 😀'", "東京 😀"),
            new Sample("VARBINARY", "X'00FF'", "[0, -1]"),
            new Sample("UUID", "'f79c3e09-677c-4bbd-a479-3f349cb785e7'", "f79c3e09-677c-4bbd-a479-3f349cb785e7"),
            new Sample("DATE", "DATE '1500-03-01'", "-171605"),
            new Sample("TIME", "TIME '00:00:01.000001'", "1000001"),
            new Sample("TIMESTAMP", "TIMESTAMP '1969-12-31 23:59:59.999999'", "1969-12-31T23:59:59.999999"),
            new Sample("TIMESTAMP(9)", "TIMESTAMP '2024-01-31 10:00:00.123456789'", "2024-01-31T10:00:00.123456789"),
            new Sample("TIMESTAMP WITH TIME ZONE", "'1970-01-01 01:00:00.000005+01:00'", "5"),
            new Sample("ARRAY<INTEGER>", "ARRAY[1, 2]", "[1,2]"),
            new Sample("MAP<VARCHAR, INTEGER>", "MAP['k', 1]", "[{\"key\":\"k\",\"value\":1}]"),
            new Sample("ROW(a INTEGER, b VARCHAR)", "ROW(1, 'x')", "{\"a\":1,\"b\":\"x\"}"));

    private SampleColumns() {}

    /** Creates {@code samples (id, c0, c1, ..)} with the values in row 1 and nulls in row 2. */
    static void createTable(Statement statement) throws SQLException {
        String columns = IntStream.range(0, ALL.size())
                .mapToObj(i -> "c" + i + " " + ALL.get(i).type())
                .collect(joining(", "));
        String values = ALL.stream()
                .map(sample -> "CAST(" + sample.literal() + " AS " + sample.type() + ")")
                .collect(joining(", "));
        statement.execute("CREATE TABLE samples (id INTEGER NOT NULL, " + columns + ")");
        statement.execute("INSERT INTO samples VALUES (1, " + values + "), (2" + ", NULL".repeat(ALL.size()) + ")");
    }
}
