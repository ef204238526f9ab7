package io.lakehouse.benchmarks.deletes;

import io.lakehouse.benchmarks.measure.Benchmark;
import io.lakehouse.benchmarks.measure.RatioReport;
import io.lakehouse.benchmarks.measure.Scratch;
import io.lakehouse.storage.arrow.ArrowScan;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Each reader decodes every column on one thread. The sum of the ids shows that both dropped the deleted rows. */
@Command(
        name = "arrow",
        description = "A scan to Arrow of a table with deletion vectors, beside iceberg-data's reader.")
public final class ArrowBenchmark extends Benchmark {
    private static final DeleteMode MODE = DeleteMode.DELETION_VECTORS;

    @Option(names = "--rows", description = "Before the deletes. Default: ${DEFAULT-VALUE}.")
    private long rows = 10_000_000;

    @Override
    protected void run() throws Exception {
        Events events = new Events(rows);
        long expected = events.remainingIds().sum();
        try (Scratch scratch = new Scratch()) {
            Path warehouse = scratch.resolve("warehouse");
            try (Connection connection = connect(warehouse)) {
                events.createAndDelete(connection, MODE);
            }
            HadoopTables tables = new HadoopTables();
            String location = warehouse.resolve("main").resolve(MODE.table()).toString();
            double[] millis = inTurns(
                    () -> expect("Our sum of ids", sumWithArrow(warehouse), expected),
                    () -> expect("iceberg-data's sum of ids", sumWithIceberg(tables.load(location)), expected));
            new RatioReport(out(), "Lakehouse", "iceberg-data").add("scan", millis[0], millis[1]);
        }
    }

    private static long sumWithArrow(Path warehouse) throws IOException {
        long sum = 0;
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader =
                        ArrowScan.of(warehouse.toString(), "main", MODE.table()).open(allocator)) {
            while (reader.loadNextBatch()) {
                BigIntVector ids = (BigIntVector) reader.getVectorSchemaRoot().getVector(0);
                for (int row = 0; row < ids.getValueCount(); row++) {
                    sum += ids.get(row);
                }
            }
        }
        return sum;
    }

    private static long sumWithIceberg(Table table) throws IOException {
        long sum = 0;
        try (CloseableIterable<Record> records =
                IcebergGenerics.read(table).reuseContainers().build()) {
            for (Record record : records) {
                sum += record.get(0, Long.class);
            }
        }
        return sum;
    }
}
