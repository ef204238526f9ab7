package io.lakehouse.storage.arrow;

import io.lakehouse.storage.arrow.internal.BatchArrowReader;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.Table;
import io.lakehouse.storage.table.Version;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.warehouse.Warehouses;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * A read of one table: pruned by its filter, and with every kind of delete applied.
 *
 * <pre>{@code
 * try (ArrowReader rows = ArrowScan.of("/data/warehouse", "main", "sales")
 *         .select("id", "amount")
 *         .where(ScanFilter.greaterOrEqual("day", LocalDate.of(2026, 6, 1)))
 *         .open(allocator)) {
 *     while (rows.loadNextBatch()) {
 *         use(rows.getVectorSchemaRoot());
 *     }
 * }
 * }</pre>
 *
 * <p>A scan is immutable: each refinement returns a new one. Every failure is an {@code IOException} that names its
 * cause. Arrow fields carry the table's field ids as the metadata {@code PARQUET:field_id}.
 */
public final class ArrowScan {
    private final String warehouse;
    private final TableName table;
    private final Optional<Version> version;
    private final Optional<List<String>> columns;
    private final ScanFilter filter;

    private ArrowScan(
            String warehouse,
            TableName table,
            Optional<Version> version,
            Optional<List<String>> columns,
            ScanFilter filter) {
        this.warehouse = warehouse;
        this.table = table;
        this.version = version;
        this.columns = columns;
        this.filter = filter;
    }

    /** Every column of every row of a table's newest version. The warehouse is written as in a JDBC URL. */
    public static ArrowScan of(String warehouse, String schema, String table) {
        return new ArrowScan(
                warehouse, new TableName(schema, table), Optional.empty(), Optional.empty(), ScanFilter.and());
    }

    /** At a version from the table's history, such as an Iceberg snapshot id. */
    public ArrowScan atVersion(long id) {
        return at(new Version.Id(id));
    }

    /** At a tag or at the head of a branch. */
    public ArrowScan atReference(String name) {
        return at(new Version.Named(name));
    }

    /** At the version that was current at this time. */
    public ArrowScan asOf(Instant time) {
        return at(new Version.AsOf(time));
    }

    /** Only these columns, in this order. Hidden columns such as {@code _row_id} may be named too. */
    public ArrowScan select(String... names) {
        return new ArrowScan(warehouse, table, version, Optional.of(List.of(names)), filter);
    }

    /** Only the rows that also pass this filter, whose columns need not be selected. */
    public ArrowScan where(ScanFilter condition) {
        return new ArrowScan(warehouse, table, version, columns, ScanFilter.and(filter, condition));
    }

    /** Fixes the version and starts to read, on the thread that asks for batches. The caller closes the reader. */
    public ArrowReader open(BufferAllocator allocator) throws IOException {
        try (Catalog catalog = Warehouses.open(warehouse)) {
            Table found = catalog.loadTable(table).orElseThrow(() -> noSuchTable(catalog));
            Snapshot snapshot = version.map(found::snapshot).orElseGet(found::snapshot);
            ColumnLookup lookup = new ColumnLookup(snapshot);
            List<Field> fields = columns.map(
                            names -> names.stream().map(lookup::column).toList())
                    .orElse(snapshot.schema().fields());
            BatchReader batches = Scan.read(new ScanRequest(snapshot, fields, filter.bind(lookup)));
            return new BatchArrowReader(batches, fields, allocator, failure -> failure);
        } catch (LakehouseException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private ArrowScan at(Version chosen) {
        return new ArrowScan(warehouse, table, Optional.of(chosen), columns, filter);
    }

    private LakehouseException noSuchTable(Catalog catalog) {
        List<String> names = catalog.list(table.schema()).stream()
                .map(entry -> entry.name().name())
                .toList();
        return new LakehouseException(
                ErrorCode.TABLE_NOT_FOUND,
                "There is no table " + table + " in " + warehouse + "." + Suggestions.didYouMean(table.name(), names));
    }
}
