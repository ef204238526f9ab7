package io.lakehouse.sqllogic.simulation;

import io.lakehouse.sqllogic.simulation.SerialModel.Step;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;

/** Makes random transactions on a table of a few rows, each statement with its meaning in the model. */
final class Workload {
    static final Map<Integer, Integer> INITIAL_ROWS = Map.of(1, 11, 2, 20, 3, 30, 4, 40);
    static final Step READ = new Step("SELECT id, v FROM t", Workload::rows);
    private static final Map<Integer, Integer> FIRST_ROWS = Map.of(1, 10, 2, 20);
    private static final String COLUMNS = "(id, v, p)";

    private final Variant variant;
    private final RandomGenerator random;
    private int lastFreshId = 10;

    Workload(Variant variant, RandomGenerator random) {
        this.variant = variant;
        this.random = random;
    }

    /** A table with files to merge and old versions to expire. Its partition is the remainder of the id by 2. */
    static Machine prepare(Variant variant) {
        Machine machine = new Machine();
        try (SimulatedProcess process = new SimulatedProcess(machine, Fate.KIND)) {
            process.run("CREATE TABLE t (id INT NOT NULL, v INT, p INT) " + variant.clauses());
            process.run("INSERT INTO t VALUES (1, 10, 1), (2, 20, 0)");
            machine.pass(Duration.ofDays(2));
            process.run("INSERT INTO t VALUES (3, 30, 1), (4, 40, 0)");
            process.run("UPDATE t SET v = 11 WHERE id = 1");
            machine.pass(Duration.ofDays(10));
        }
        machine.disk().syncEverything();
        return machine;
    }

    List<Step> write() {
        return switch (random.nextInt(16)) {
            case 0, 1 -> List.of(control("BEGIN"), READ, change(), control("COMMIT"));
            case 2 -> List.of(control("BEGIN"), change(), change(), control("COMMIT"));
            case 3, 4 -> List.of(wholeTable());
            default -> List.of(change());
        };
    }

    List<Step> read() {
        return random.nextInt(4) == 0 ? List.of(control("BEGIN"), READ, READ, control("COMMIT")) : List.of(READ);
    }

    List<Step> upkeep() {
        return List.of(control(random.nextBoolean() ? "OPTIMIZE t" : "VACUUM t"));
    }

    Step insert() {
        int id = freshId();
        return new Step("INSERT INTO t " + COLUMNS + " VALUES (" + id + ", 1, " + id % 2 + ")", table -> {
            table.put(id, 1);
            return count(1);
        });
    }

    private Step change() {
        int key = 1 + random.nextInt(4);
        return switch (random.nextInt(12)) {
            case 0, 1, 2 -> insert();
            case 3, 4 -> update("v * 2", v -> v * 2, "id = " + key, (id, v) -> id == key);
            case 5 -> update("v + 1", v -> v + 1, "id = " + key, (id, v) -> id == key);
            case 6 -> update("v + 7", v -> v + 7, "v < 21", (id, v) -> v < 21);
            case 7 -> delete("id = " + key, (id, v) -> id == key);
            case 8 -> delete("p = " + key % 2, (id, v) -> id % 2 == key % 2);
            case 9, 10 -> upsert(random.nextBoolean() ? 1 : 5);
            default -> insertTotal();
        };
    }

    private Step wholeTable() {
        return switch (random.nextInt(6)) {
            case 0 ->
                new Step("INSERT OVERWRITE t " + COLUMNS + " VALUES (1, 5, 1)", table -> {
                    replace(table, Map.of(1, 5));
                    return count(1);
                });
            case 1 -> delete("true", (id, v) -> true);
            case 2 -> control("ALTER TABLE t ADD COLUMN c" + freshId() + " INT");
            case 3 ->
                new Step(
                        "CREATE OR REPLACE TABLE t " + variant.clauses() + " AS SELECT id, v + 3 AS v, p FROM t",
                        table -> {
                            table.replaceAll((id, v) -> v + 3);
                            return count(table.size());
                        });
            default ->
                uncounted(
                        "RESTORE TABLE t TO TIMESTAMP AS OF '2030-01-02 00:00:00'",
                        table -> replace(table, FIRST_ROWS));
        };
    }

    private static Step update(
            String value, IntUnaryOperator function, String condition, BiPredicate<Integer, Integer> matches) {
        return new Step("UPDATE t SET v = " + value + " WHERE " + condition, table -> {
            List<Integer> ids = matching(table, matches);
            ids.forEach(id -> table.put(id, function.applyAsInt(table.get(id))));
            return count(ids.size());
        });
    }

    private static Step delete(String condition, BiPredicate<Integer, Integer> matches) {
        return new Step("DELETE FROM t WHERE " + condition, table -> {
            List<Integer> ids = matching(table, matches);
            ids.forEach(table::remove);
            return count(ids.size());
        });
    }

    /** Two of these for a new id must not both insert it. */
    private static Step upsert(int id) {
        String sql = "MERGE INTO t USING (VALUES (" + id + ")) s(id) ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET v = t.v + 100"
                + " WHEN NOT MATCHED THEN INSERT " + COLUMNS + " VALUES (s.id, 100, s.id % 2)";
        return new Step(sql, table -> {
            table.merge(id, 100, Integer::sum);
            return count(1);
        });
    }

    /** It reads rows that it does not change, so only serializable isolation gets it right. */
    private Step insertTotal() {
        int id = freshId();
        String total = "CAST(coalesce(sum(v), 0) AS INT)";
        return new Step(
                "INSERT INTO t " + COLUMNS + " SELECT " + id + ", " + total + ", " + id % 2 + " FROM t", table -> {
                    table.put(
                            id,
                            table.values().stream().mapToInt(Integer::intValue).sum());
                    return count(1);
                });
    }

    private int freshId() {
        return ++lastFreshId;
    }

    private static Step control(String sql) {
        return uncounted(sql, table -> {});
    }

    private static Step uncounted(String sql, Consumer<Map<Integer, Integer>> effect) {
        return new Step(sql, table -> {
            effect.accept(table);
            return count(0);
        });
    }

    private static void replace(Map<Integer, Integer> table, Map<Integer, Integer> rows) {
        table.clear();
        table.putAll(rows);
    }

    private static List<Integer> matching(Map<Integer, Integer> table, BiPredicate<Integer, Integer> matches) {
        return table.keySet().stream()
                .filter(id -> matches.test(id, table.get(id)))
                .toList();
    }

    private static List<List<Object>> rows(Map<Integer, Integer> table) {
        return table.entrySet().stream()
                .map(row -> List.<Object>of(row.getKey(), row.getValue()))
                .sorted(Comparator.comparing(Object::toString))
                .toList();
    }

    private static List<List<Object>> count(long rows) {
        return List.of(List.of(rows));
    }
}
