package io.lakehouse.benchmarks.planning;

import io.delta.kernel.ScanBuilder;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;

/** Plans a scan with Delta Kernel's default engine. */
final class KernelScan {
    private static final Engine ENGINE = DefaultEngine.create(new Configuration());

    private KernelScan() {}

    static int countFiles(String location, OptionalLong partition) throws IOException {
        ScanBuilder scan =
                Table.forPath(ENGINE, location).getLatestSnapshot(ENGINE).getScanBuilder();
        if (partition.isPresent()) {
            scan = scan.withFilter(
                    new Predicate("=", new Column(ManyFiles.PARTITION_COLUMN), Literal.ofLong(partition.getAsLong())));
        }
        int count = 0;
        try (CloseableIterator<FilteredColumnarBatch> batches = scan.build().getScanFiles(ENGINE)) {
            while (batches.hasNext()) {
                try (CloseableIterator<Row> files = batches.next().getRows()) {
                    for (; files.hasNext(); files.next()) {
                        count++;
                    }
                }
            }
        }
        return count;
    }
}
