package io.lakehouse.sqllogic.random;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Small tables with a unique id and a column of each kind, spread over partitions and files, with deleted rows. */
final class RandomTables {
    static final List<String> NAMES = List.of("t0", "t1", "t2");

    private static final List<String> PARTITIONINGS = List.of(
            "",
            "c_boolean",
            "c_varchar",
            "bucket(3, c_integer)",
            "truncate(2, c_varchar)",
            "month(c_date)",
            "day(c_timestamp)",
            "c_double",
            "c_decimal");

    private RandomTables() {}

    static void create(Choices choose, Statement ours, Statement peer) throws SQLException {
        String columns = Arrays.stream(ValueKind.values())
                .map(kind -> kind.columnName() + " " + kind.sqlType)
                .collect(joining(", "));
        for (String name : NAMES) {
            String create = "CREATE TABLE " + name + " (id INTEGER NOT NULL, " + columns + ")";
            String partitioning = choose.of(PARTITIONINGS);
            ours.execute(partitioning.isEmpty() ? create : create + " PARTITIONED BY (" + partitioning + ")");
            peer.execute(create);
            int nextId = 0;
            for (int commit = choose.below(3); commit >= 0; commit--) {
                List<String> rows = new ArrayList<>();
                for (int row = choose.below(10); row >= 0; row--) {
                    rows.add(row(choose, nextId++));
                }
                runOnBoth("INSERT INTO " + name + " VALUES " + String.join(", ", rows), ours, peer);
            }
            runOnBoth("DELETE FROM " + name + " WHERE id % 7 = " + choose.below(14), ours, peer);
        }
    }

    private static String row(Choices choose, int id) {
        return Arrays.stream(ValueKind.values())
                .map(kind -> kind.literal(choose.random))
                .collect(joining(", ", "(" + id + ", ", ")"));
    }

    private static void runOnBoth(String sql, Statement ours, Statement peer) throws SQLException {
        ours.execute(sql);
        peer.execute(sql);
    }
}
