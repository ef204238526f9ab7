package io.lakehouse.benchmarks.planning;

import io.lakehouse.benchmarks.measure.Stopwatch;
import io.lakehouse.storage.catalog.Catalog;
import io.lakehouse.storage.catalog.TableName;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.warehouse.Warehouses;
import java.io.IOException;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.stream.StreamSupport;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;

/** Loads the table of {@link ManyFiles} and counts the files of a scan. */
enum Planner {
    LAKEHOUSE {
        @Override
        int countFiles(Path warehouse, Scope scope) {
            try (Catalog catalog = Warehouses.open(warehouse.toString())) {
                Snapshot snapshot = catalog.loadTable(new TableName("main", ManyFiles.TABLE))
                        .orElseThrow()
                        .snapshot();
                Filter filter = scope == Scope.FULL_SCAN
                        ? Filter.TRUE
                        : Filter.equal(snapshot.schema().field(0), PARTITION);
                return snapshot.planFiles(filter, new ScanMetrics()).size();
            }
        }
    },
    ICEBERG_CORE {
        @Override
        int countFiles(Path warehouse, Scope scope) throws IOException {
            Expression filter = scope == Scope.FULL_SCAN
                    ? Expressions.alwaysTrue()
                    : Expressions.equal(ManyFiles.PARTITION_COLUMN, PARTITION);
            TableScan scan =
                    HadoopSetting.TABLES.load(ManyFiles.location(warehouse)).newScan();
            try (CloseableIterable<FileScanTask> tasks = scan.filter(filter).planFiles()) {
                return (int) StreamSupport.stream(tasks.spliterator(), false).count();
            }
        }
    },
    DELTA_KERNEL {
        @Override
        int countFiles(Path warehouse, Scope scope) throws IOException {
            OptionalLong partition = scope == Scope.FULL_SCAN ? OptionalLong.empty() : OptionalLong.of(PARTITION);
            return KernelScan.countFiles(ManyFiles.location(warehouse), partition);
        }
    };

    private static final long PARTITION = 0;

    enum Scope {
        ONE_PARTITION,
        FULL_SCAN
    }

    abstract int countFiles(Path warehouse, Scope scope) throws IOException;

    /** Plans once in a new JVM, given a planner, a scope and a warehouse. Prints the files and the milliseconds. */
    @SuppressWarnings("SystemOut") // The parent process reads it.
    public static void main(String[] arguments) throws IOException {
        long start = System.nanoTime();
        int files = valueOf(arguments[0]).countFiles(Path.of(arguments[2]), Scope.valueOf(arguments[1]));
        System.out.println(files + " " + Stopwatch.millisSince(start));
    }

    /** Hadoop's configuration is read once, and only in a JVM that uses it. */
    private static final class HadoopSetting {
        static final HadoopTables TABLES = new HadoopTables();
    }
}
