package io.lakehouse.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.arrow.ArrowScan;
import io.lakehouse.storage.arrow.ScanFilter;
import java.io.IOException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrowTest extends DriverTestBase {
    private final BufferAllocator allocator = new RootAllocator();

    /** Closing fails if any buffer leaked. */
    @AfterEach
    void closeAllocator() {
        allocator.close();
    }

    @Test
    void queriesAndScansGiveEveryType() throws Exception {
        SampleColumns.createTable(statement);
        List<String> expected = List.of(
                "1 "
                        + SampleColumns.ALL.stream()
                                .map(SampleColumns.Sample::inArrow)
                                .collect(joining(" ")),
                "2" + " null".repeat(SampleColumns.ALL.size()));

        assertThat(read(lakehouse().queryArrow("SELECT * FROM samples", allocator)))
                .isEqualTo(expected);
        assertThat(read(scan("samples").open(allocator))).isEqualTo(expected);
    }

    @Test
    void whatAQueryGivesCanBeInserted() throws Exception {
        SampleColumns.createTable(statement);
        statement.execute("ALTER TABLE samples ADD COLUMN v VARIANT");
        statement.execute("UPDATE samples SET v = parse_json('{\"a\": [1, null]}') WHERE id = 1");
        statement.execute("CREATE TABLE copy AS SELECT * FROM samples WHERE FALSE");
        try (ArrowReader rows = lakehouse().queryArrow("SELECT * FROM samples", allocator)) {
            assertThat(lakehouse().insertArrow("copy", rows)).isEqualTo(2);
        }
        assertThat(rows("SELECT * FROM copy ORDER BY id")).isEqualTo(rows("SELECT * FROM samples ORDER BY id"));
    }

    @Test
    void aScanFiltersTravelsAndAppliesDeletes() throws Exception {
        statement.execute("""
                CREATE TABLE t (id BIGINT, day DATE, shop ROW(city VARCHAR)) PARTITIONED BY (day);
                INSERT INTO t VALUES (1, DATE '2026-01-01', ROW('Oslo')), (2, DATE '2026-01-01', ROW('Lima')), (3, NULL, NULL)""");
        long loaded = row("SELECT version FROM \"t$history\" ORDER BY committed_at DESC")
                .getLong(1);
        statement.execute("DELETE FROM t WHERE id = 1");
        ArrowScan ids = scan("t").select("id");
        ScanFilter newYear = ScanFilter.equal("day", LocalDate.of(2026, 1, 1));

        assertThat(read(ids.where(newYear).open(allocator))).containsExactly("2");
        assertThat(read(ids.where(newYear).atVersion(loaded).open(allocator))).containsExactly("1", "2");
        assertThat(read(ids.where(ScanFilter.not(newYear)).open(allocator))).isEmpty();
        assertThat(read(ids.where(ScanFilter.or(
                                ScanFilter.startsWith("shop.city", "Li"), ScanFilter.in("id", List.of(1, 3))))
                        .open(allocator)))
                .containsExactlyInAnyOrder("2", "3");
        try (ArrowReader reader = scan("t").select("day").open(allocator)) {
            assertThat(reader.getVectorSchemaRoot().getSchema().findField("day").getMetadata())
                    .containsEntry("PARQUET:field_id", "2");
        }
    }

    @Test
    void failuresSayWhatIsWrong() throws Exception {
        statement.execute("CREATE TABLE sales (id INT)");
        assertThatThrownBy(() -> scan("sails").open(allocator))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("sales");
        assertThatThrownBy(() -> scan("sales").where(ScanFilter.less("id", 1.5)).open(allocator))
                .hasMessageContaining("1.5");
        assertThatThrownBy(
                        () -> read(lakehouse().queryArrow("SELECT 1 / n FROM generate_series(0, 1) g(n)", allocator)))
                .isInstanceOf(IOException.class)
                .hasCauseInstanceOf(SQLDataException.class);
    }

    private LakehouseConnection lakehouse() throws SQLException {
        return connection.unwrap(LakehouseConnection.class);
    }

    private ArrowScan scan(String table) {
        return ArrowScan.of(warehouse.toString(), "main", table);
    }

    private static List<String> read(ArrowReader reader) throws IOException {
        try (reader) {
            List<String> rows = new ArrayList<>();
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            while (reader.loadNextBatch()) {
                for (int row = 0; row < root.getRowCount(); row++) {
                    List<String> cells = new ArrayList<>();
                    for (FieldVector vector : root.getFieldVectors()) {
                        Object value = vector.getObject(row);
                        cells.add(value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value));
                    }
                    rows.add(String.join(" ", cells));
                }
            }
            return rows;
        }
    }
}
