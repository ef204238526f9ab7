package io.lakehouse.sqllogic.write;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;

/** Checks that a table's change feed, applied to a model of an earlier state, gives the present one. */
final class FeedReplay {
    private final Client client;
    private final ModelTable earlier;
    private final String since;

    /** Remembers the present state of the table {@code t}. */
    FeedReplay(Client client, ModelTable model) throws SQLException {
        this.client = client;
        earlier = model.copy();
        since = client.rows("SELECT coalesce(max(committed_at), TIMESTAMPTZ '2000-01-01 00:00:00Z')"
                        + " + INTERVAL '0.001' SECOND FROM \"t$history\"")
                .get(0);
    }

    /** False once the history has lost the remembered state. Delta trims its log at any checkpoint. */
    boolean isRetained() throws SQLException {
        return client.number("SELECT count(*) FROM \"t$history\" WHERE committed_at < TIMESTAMPTZ '" + since + "'") > 0
                || since.startsWith("2000");
    }

    void check(ModelTable present) throws SQLException {
        String columns = "id"
                + present.columns().stream().map(column -> ", " + column.name()).collect(joining());
        Map<String, Integer> counts = new TreeMap<>();
        earlier.rows().forEach(row -> counts.merge(present.text(row, " "), 1, Integer::sum));
        Map<String, Integer> unpairedImages = new TreeMap<>();
        for (String change : client.rows("SELECT _change_type, _commit_timestamp, '|', " + columns
                + " FROM table_changes('t', TIMESTAMPTZ '" + since + "')")) {
            int weight = change.startsWith("insert") || change.startsWith("update_postimage") ? 1 : -1;
            counts.merge(change.substring(change.indexOf("| ") + 2), weight, Integer::sum);
            if (change.startsWith("update")) {
                unpairedImages.merge(change.substring(change.indexOf(' '), change.indexOf('|')), weight, Integer::sum);
            }
        }
        counts.values().removeIf(count -> count == 0);
        assertThat(counts)
                .as("the changes since %s, replayed", since)
                .isEqualTo(present.lines().stream().collect(toMap(line -> line, line -> 1)));
        assertThat(unpairedImages.values()).allMatch(count -> count == 0);
    }
}
