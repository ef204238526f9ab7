package io.lakehouse.planner.session;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.Session;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs statements on a session, and gives their rows boxed. */
record Sql(Session session) implements AutoCloseable {
    static Sql open(Object location, Map<String, String> options) {
        return new Sql(Sessions.open(location.toString(), Settings.of(options, Map.of())));
    }

    long execute(String sql, Parameter... parameters) {
        return ((Result.Count) session.prepare(sql).execute(List.of(parameters), Controls.unlimited())).rows();
    }

    List<List<Object>> rows(String sql, Parameter... parameters) {
        return rows(session.prepare(sql).execute(List.of(parameters), Controls.unlimited()));
    }

    static List<List<Object>> rows(Result result) {
        List<List<Object>> rows = new ArrayList<>();
        try (BatchReader reader = ((Result.Rows) result).reader()) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                IntStream.range(0, batch.size()).mapToObj(batch::row).forEach(rows::add);
            }
        }
        return rows;
    }

    /** The first column of each row, a line each. */
    String text(String sql) {
        return rows(sql).stream().map(row -> String.valueOf(row.get(0))).collect(joining("\n"));
    }

    void assertFails(String sql, ErrorCode code, String messagePart) {
        assertThatThrownBy(() -> {
                    if (session.prepare(sql).execute(List.of(), Controls.unlimited()) instanceof Result.Rows result) {
                        rows(result);
                    }
                })
                .as(sql)
                .hasMessageContaining(messagePart)
                .isInstanceOfSatisfying(
                        LakehouseException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    @Override
    public void close() {
        session.close();
    }
}
