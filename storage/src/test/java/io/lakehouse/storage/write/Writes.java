package io.lakehouse.storage.write;

import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.io.LocalObjectStore;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.scan.Scan;
import io.lakehouse.storage.scan.ScanRequest;
import io.lakehouse.storage.scan.Split;
import io.lakehouse.storage.snapshot.FileTask;
import io.lakehouse.storage.snapshot.PartitionField;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.Snapshot;
import io.lakehouse.storage.table.TableDefinition;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.work.WorkContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Statements on a small table of accounts, spelled out through the write session. */
public final class Writes {
    public static final Schema SCHEMA = Schema.of(
                    Field.of("id", DataType.INTEGER).required(),
                    Field.of("part", DataType.INTEGER),
                    Field.of("amount", DataType.INTEGER))
            .withFreshIds();
    public static final Field ID = SCHEMA.field(0);
    public static final Field PART = SCHEMA.field(1);
    public static final Field AMOUNT = SCHEMA.field(2);

    private Writes() {}

    public static TableDefinition partitioned(Map<String, String> properties) {
        List<PartitionField> partitioning = List.of(PartitionField.identity(PART.name()));
        return new TableDefinition(Optional.empty(), SCHEMA, partitioning, List.of(), Optional.empty(), properties);
    }

    /** Rows with these ids, in partition {@code id / 100}, with amount 0. */
    public static List<List<Object>> rows(int... ids) {
        return Arrays.stream(ids)
                .mapToObj(id -> List.<Object>of(id, id / 100, 0))
                .toList();
    }

    public static void commit(WriteSession session, Consumer<WriteSession> statements) {
        try (session) {
            statements.accept(session);
            session.commit();
        }
    }

    public static void insert(WriteSession session, List<List<Object>> rows) {
        try (Write write = session.begin(WriteKind.INSERT, WorkContext.serial())) {
            write.newWriter().insert(Batch.ofRows(session.snapshot().schema().types(), rows));
            write.finish();
        }
    }

    public static long delete(WriteSession session, Filter filter) {
        try (Write write = session.begin(WriteKind.DELETE, WorkContext.serial())) {
            long count = write.deleteWhere(filter);
            write.finish();
            return count;
        }
    }

    public static void setAmount(WriteSession session, Filter filter, int amount) {
        Snapshot snapshot = session.snapshot();
        List<Field> columns = new ArrayList<>(List.of(ID, PART));
        columns.addAll(snapshot.handleColumns());
        try (Write write = session.begin(WriteKind.UPDATE, WorkContext.serial())) {
            for (Split split : Scan.plan(new ScanRequest(snapshot, columns, filter), new ScanMetrics())) {
                split.forEachBatch(batch -> write.newWriter()
                        .update(
                                new Batch(batch.columns().subList(2, columns.size()), batch.size()),
                                Batch.of(
                                        batch.column(0),
                                        batch.column(1),
                                        ConstantVector.of(AMOUNT.type(), amount, batch.size()))));
            }
            write.finish();
        }
    }

    public static List<FileTask> files(Snapshot snapshot) {
        return snapshot.planFiles(Filter.TRUE, new ScanMetrics()).stream()
                .map(FileTask.class::cast)
                .toList();
    }

    /** The locations of all the files below a directory. */
    public static List<String> stored(Path directory) {
        return new LocalObjectStore()
                .listRecursively(Locations.of(directory)).stream()
                        .map(StoredObject::location)
                        .toList();
    }
}
