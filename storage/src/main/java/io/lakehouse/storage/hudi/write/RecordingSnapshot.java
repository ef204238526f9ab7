package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.TableStatistics;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.List;
import java.util.function.Consumer;

/** A session's snapshot: it has row handles, and tells the session of every scan. */
record RecordingSnapshot(HudiSnapshot rows, Consumer<Filter> reads) implements Snapshot {
    @Override
    public String name() {
        return rows.name();
    }

    @Override
    public Schema schema() {
        return rows.schema();
    }

    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        reads.accept(filter);
        return rows.planFiles(filter, metrics);
    }

    @Override
    public List<Field> hiddenColumns() {
        return rows.hiddenColumns();
    }

    @Override
    public List<Field> handleColumns() {
        return ChangeWriter.HANDLES;
    }

    @Override
    public List<Field> key() {
        return rows.key();
    }

    @Override
    public List<PartitionField> partitioning() {
        return rows.partitioning();
    }

    @Override
    public TableStatistics statistics(Filter filter) {
        return rows.statistics(filter);
    }
}
