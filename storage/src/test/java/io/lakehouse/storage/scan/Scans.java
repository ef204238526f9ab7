package io.lakehouse.storage.scan;

import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Whole scans as boxed rows. */
public final class Scans {
    private Scans() {}

    public static List<List<Object>> rows(Snapshot snapshot) {
        return rows(Scan.read(ScanRequest.all(snapshot)));
    }

    public static List<List<Object>> rows(BatchReader reader) {
        List<List<Object>> rows = new ArrayList<>();
        try (reader) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                IntStream.range(0, batch.size()).mapToObj(batch::row).forEach(rows::add);
            }
        }
        return rows;
    }

    /** Writes a Parquet file with small row groups and pages. */
    public static String writeFile(Path path, Schema schema, List<List<Object>> rows) {
        WriterOptions options =
                WriterOptions.DEFAULT.withRowGroupSize(5000, 1 << 20).withPageSize(500, 1 << 20);
        try (DataFileWriter writer =
                DataFiles.create(new LocalObjectStore().create(Locations.of(path)), schema, options)) {
            writer.write(Batch.ofRows(schema.types(), rows));
            return writer.finish().location();
        }
    }
}
