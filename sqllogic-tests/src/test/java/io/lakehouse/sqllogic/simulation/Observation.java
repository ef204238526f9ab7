package io.lakehouse.sqllogic.simulation;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * All that SQL shows of a warehouse.
 *
 * @param present the answers to questions about the warehouse as it is, by their SQL
 * @param past the answers that VACUUM may take away in time
 */
record Observation(List<String> tables, Map<String, String> present, Map<String, String> past) {
    private static final Pattern RANDOM_NAME = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** These leave an answer out, which tells the observation from one that has it. */
    private static final Set<ErrorCode> NO_SUCH_VERSION =
            Set.of(ErrorCode.VERSION_NOT_FOUND, ErrorCode.FILE_NOT_FOUND, ErrorCode.UNSUPPORTED);

    static Observation of(SimulatedProcess process) {
        Observation seen = new Observation(new ArrayList<>(), new TreeMap<>(), new TreeMap<>());
        ask(process, "SHOW SCHEMAS", seen.present);
        seen.past.put("trash", column(process.run("VACUUM TRASH DRY RUN"), 1).toString());
        for (List<Object> entry : process.run(
                "SELECT table_name, table_type FROM information_schema.tables WHERE table_schema = 'main'")) {
            String name = entry.get(0).toString();
            ask(process, "SELECT * FROM " + name, seen.present);
            if (!entry.get(1).equals("VIEW")) {
                seen.tables.add(name);
                ask(process, "SHOW CREATE TABLE " + name, seen.present);
                ask(process, "SELECT * FROM " + name + " VERSION AS OF 'kept'", seen.present);
                ask(process, "SELECT * FROM " + name + " TIMESTAMP AS OF '" + Change.RECENT_PAST + "'", seen.past);
            }
        }
        return seen;
    }

    /** The answers that differ from another observation's. */
    String differenceFrom(Observation other) {
        Set<Map.Entry<String, String>> own = answers();
        Set<Map.Entry<String, String>> others = other.answers();
        own.removeAll(other.answers());
        others.removeAll(answers());
        return own + " in place of " + others;
    }

    private Set<Map.Entry<String, String>> answers() {
        Set<Map.Entry<String, String>> all = new LinkedHashSet<>(present.entrySet());
        all.addAll(past.entrySet());
        return all;
    }

    private static List<Object> column(List<List<Object>> rows, int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    private static void ask(SimulatedProcess process, String sql, Map<String, String> answers) {
        try {
            answers.put(sql, RANDOM_NAME.matcher(process.run(sql).toString()).replaceAll("<uuid>"));
        } catch (LakehouseException e) {
            if (!NO_SUCH_VERSION.contains(e.code()) || !sql.contains(" AS OF ")) {
                throw e.at(sql);
            }
        }
    }
}
