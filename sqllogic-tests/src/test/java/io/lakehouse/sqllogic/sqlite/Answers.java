package io.lakehouse.sqllogic.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Runs a query, and writes its result as SQLite's suite does. */
final class Answers {
    private Answers() {}

    /** The answer in the form of {@link SuiteRecord.Query#expected}. */
    static List<String> of(SuiteRecord.Query query, Connection connection) throws SQLException {
        List<String[]> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query.sql())) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                String[] row = new String[width];
                for (int i = 0; i < width; i++) {
                    row[i] = text(result.getObject(i + 1), query.types().charAt(i));
                }
                rows.add(row);
            }
        }
        if (query.sort().equals("rowsort")) {
            rows.sort(Arrays::compare);
        }
        List<String> values = new ArrayList<>();
        rows.forEach(row -> values.addAll(List.of(row)));
        if (query.sort().equals("valuesort")) {
            values.sort(null);
        }
        boolean hashed = query.expected().size() == 1 && query.expected().get(0).contains(" values hashing to ");
        return hashed ? List.of(values.size() + " values hashing to " + hash(values)) : values;
    }

    private static String text(Object value, char type) {
        if (value == null) {
            return "NULL";
        }
        if (value instanceof Number number && type == 'I') {
            return new BigDecimal(number.toString()).toBigInteger().toString();
        }
        if (value instanceof Number number && type == 'R') {
            return String.format(Locale.ROOT, "%.3f", number.doubleValue());
        }
        return value.toString().isEmpty() ? "(empty)" : value.toString();
    }

    private static String hash(List<String> values) {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            values.forEach(value -> digest.update((value + "\n").getBytes(UTF_8)));
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
