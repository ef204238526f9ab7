package io.lakehouse.storage.plain;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.filter.StatisticsEvaluator;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.plain.stream.MappedBatches;
import io.lakehouse.storage.plain.stream.TextTable;
import io.lakehouse.storage.snapshot.HiddenColumns;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanTask;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.snapshot.StreamTask;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CSV or JSON files as one relation, with the columns of their paths. */
final class TextFiles implements Snapshot {
    private final String name;
    private final Schema schema;
    private final List<File> files = new ArrayList<>();

    /**
     * One file.
     *
     * @param constants by field id, the values that its path gives
     */
    private record File(String location, Map<Integer, @Nullable Object> constants, List<TextTable.Part> parts) {
        ColumnStatistics statistics(Field field) {
            return constants.containsKey(field.id())
                    ? ColumnStatistics.ofConstant(constants.get(field.id()), 1)
                    : ColumnStatistics.UNKNOWN;
        }
    }

    TextFiles(String name, List<StoredObject> objects, TextTable table, PathColumns paths) {
        List<PathColumns.Column> extra = paths.besides(table.columns(), objects);
        this.name = name;
        this.schema = PathColumns.schema(table.columns(), extra);
        for (int i = 0; i < objects.size(); i++) {
            paths.requireStored(
                    table.columns(), table.storedNames().get(i), objects.get(i).location());
            Map<Integer, @Nullable Object> constants = PathColumns.valuesById(extra, schema, i);
            constants.put(HiddenColumns.FILE.id(), objects.get(i).location());
            files.add(
                    new File(objects.get(i).location(), constants, table.parts().get(i)));
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<Field> hiddenColumns() {
        return List.of(HiddenColumns.FILE);
    }

    @Override
    public OptionalLong estimatedRowCount() {
        return OptionalLong.of(files.stream()
                .flatMap(file -> file.parts().stream())
                .mapToLong(TextTable.Part::estimatedRows)
                .sum());
    }

    @Override
    public List<ScanTask> planFiles(Filter filter, ScanMetrics metrics) {
        List<ScanTask> tasks = new ArrayList<>();
        for (File file : files) {
            metrics.add(ScanMetrics.Counter.FILES, 1);
            if (StatisticsEvaluator.mightMatch(filter, file::statistics)) {
                IntStream.range(0, file.parts().size()).forEach(part -> tasks.add(new Task(file, part)));
            } else {
                metrics.add(ScanMetrics.Counter.FILES_SKIPPED, 1);
            }
        }
        return tasks;
    }

    private record Task(File file, int part) implements StreamTask {
        @Override
        public String location() {
            return file.location() + "#" + part;
        }

        @Override
        public long estimatedRowCount() {
            return file.parts().get(part).estimatedRows();
        }

        @Override
        public BatchReader open(List<Field> columns) {
            List<Field> stored = columns.stream()
                    .filter(column -> !file.constants().containsKey(column.id()))
                    .toList();
            return new MappedBatches(file.parts().get(part).opener().apply(stored), batch -> complete(batch, columns));
        }

        private Batch complete(Batch stored, List<Field> columns) {
            Iterator<Vector> vectors = stored.columns().iterator();
            List<Vector> all = new ArrayList<>();
            for (Field column : columns) {
                all.add(
                        file.constants().containsKey(column.id())
                                ? ConstantVector.of(
                                        column.type(), file.constants().get(column.id()), stored.size())
                                : vectors.next());
            }
            return new Batch(all, stored.size());
        }
    }
}
