package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.filter.Filter;
import io.lakehouse.storage.hudi.config.SchemaJson;
import io.lakehouse.storage.hudi.key.KeySummary;
import io.lakehouse.storage.hudi.log.LogFileWriter;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.Checkpoints;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Writes the file that changes one file group: a new base file, or a log. */
final class GroupWriter {
    private static final int KEYS_PER_DELETE_BLOCK = 1 << 16;

    /** Sizes the Bloom filter of a group that has only logs; few records are smaller. */
    private static final int MIN_LOG_RECORD_BYTES = 16;

    private final HudiSnapshot snapshot;
    private final GroupChange change;
    private final FileSlice slice;
    private final PendingFile file;
    private final WorkContext context;
    private long newRowCount;

    GroupWriter(HudiSnapshot snapshot, GroupChange change, PendingFile file, WorkContext context) {
        this.snapshot = snapshot;
        this.change = change;
        this.slice = change.slice;
        this.file = file;
        this.context = context;
    }

    /** {@code earlier} is what the session has written to the group. */
    WrittenGroup writeLog(List<WriteStat> earlier) {
        OutputFile output = file.instant().create(file.group(), file.name());
        try (output) {
            LogFileWriter log = new LogFileWriter(
                    output,
                    file.instant().time(),
                    SchemaJson.withMetaColumns(snapshot.shape().avroSchema()));
            writeNewRows(change.updated, log::write);
            log.flush();
            inParts(
                    change.deleted,
                    KEYS_PER_DELETE_BLOCK,
                    keys -> log.delete(keysAt(keys), file.group().partition()));
            output.finish();
        }
        GroupFile written = PendingFile.find(snapshot.store(), output);
        WriteStat stat = stat(written, newRowCount, List.of());
        return new WrittenGroup(
                new FileSlice(
                        file.group(),
                        slice.base(),
                        Stream.concat(slice.logs().stream(), Stream.of(written)).toList()),
                Stream.concat(earlier.stream(), Stream.of(stat)).toList());
    }

    /** The new file takes the place of what the session has written to the group {@code earlier}. */
    WrittenGroup writeBase(List<WriteStat> earlier) {
        KeySummary keys = summary();
        OutputFile output = slice.files().isEmpty()
                ? file.instant().create(file.group(), file.name())
                : file.instant().rewrite(file.group(), file.name());
        long rowCount;
        try (BaseFileWriter base = new BaseFileWriter(output, snapshot.shape(), keys, context)) {
            Checkpoints.runDuring(context.cancellation(), () -> {
                if (!change.isCleared) {
                    copyUntouchedRows(base);
                }
                writeNewRows(change.updated, base::write);
                writeNewRows(change.inserted, base::write);
                base.finish();
            });
            rowCount = base.rowCount();
        }
        GroupFile written = PendingFile.find(snapshot.store(), output);
        return new WrittenGroup(
                new FileSlice(file.group(), Optional.of(written), List.of()),
                List.of(stat(written, rowCount, earlier)));
    }

    private KeySummary summary() {
        if (change.isCleared) {
            return KeySummary.sizedFor(0);
        }
        if (slice.base().isPresent() && slice.logs().isEmpty() && change.inserted.isEmpty()) {
            try (DataFileReader base = slice.base().get().openBase(snapshot.store())) {
                return KeySummary.within(base);
            }
        }
        return KeySummary.sizedFor(estimatedRowCount(snapshot.store(), slice) + change.inserted.getCardinality());
    }

    static long estimatedRowCount(ObjectStore store, FileSlice slice) {
        return slice.base().map(base -> base.rowCount(store)).orElse(slice.length() / MIN_LOG_RECORD_BYTES);
    }

    private WriteStat stat(GroupFile written, long rowCount, List<WriteStat> superseded) {
        return new WriteStat(
                file.group(),
                file.name(),
                superseded.isEmpty()
                        ? slice.files().stream().findFirst().map(GroupFile::instant)
                        : superseded.get(0).previousCommit(),
                written.stored().length(),
                rowCount,
                superseded.stream().mapToLong(WriteStat::inserts).sum() + change.inserted.getCardinality(),
                superseded.stream().mapToLong(WriteStat::updates).sum() + change.updated.getCardinality(),
                superseded.stream().mapToLong(WriteStat::deletes).sum() + change.deleted.getCardinality());
    }

    /** They keep their commit time, by which incremental queries know that they have not changed. */
    private void copyUntouchedRows(BaseFileWriter base) {
        // Without logs the rows come as the base file has them, and can be told by their positions.
        KeyTable touched = new KeyTable();
        if (!slice.logs().isEmpty()) {
            BytesVector allKeys = change.changes.keys().keys();
            for (int key : RoaringBitmap.or(change.updated, change.deleted).toArray()) {
                touched.add(allKeys, key);
            }
        }
        try (BatchReader rows =
                snapshot.read(slice, BaseFileWriter.columnsOf(snapshot.shape()), Filter.TRUE, context)) {
            long position = 0;
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                context.checkCancelled();
                base.write(without(
                        slice.logs().isEmpty()
                                ? change.displaced.toBits(position, batch.size())
                                : rowsOf(touched, batch),
                        batch));
                position += batch.size();
            }
        }
    }

    private static long[] rowsOf(KeyTable keys, Batch batch) {
        BytesVector batchKeys =
                (BytesVector) batch.column(BaseFileWriter.KEY_COLUMN).flatten();
        long[] found = Bits.allClear(batch.size());
        for (int row = 0; keys.size() > 0 && row < batch.size(); row++) {
            if (keys.find(batchKeys, row) >= 0) {
                Bits.set(found, row);
            }
        }
        return found;
    }

    private static Batch without(long[] dropped, Batch batch) {
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            if (!Bits.get(dropped, row)) {
                kept[count++] = row;
            }
        }
        return count == batch.size() ? batch : batch.gather(kept, count);
    }

    private void writeNewRows(RoaringBitmap keySet, Consumer<Batch> sink) {
        Batch newRows = change.changes.rows();
        String time = file.instant().time();
        inParts(keySet, Batch.TARGET_SIZE, keys -> {
            int size = keys.length;
            List<Vector> columns = new ArrayList<>(List.of(
                    constant(time, size),
                    TextColumn.numbered(time + "_" + file.number() + "_", newRowCount, size),
                    keysAt(keys),
                    constant(file.group().partition(), size),
                    constant(file.group().fileId(), size)));
            int[] rows = Arrays.stream(keys).map(change.changes::newRow).toArray();
            columns.addAll(newRows.gather(rows, size).columns());
            newRowCount += size;
            sink.accept(new Batch(columns, size));
        });
    }

    private void inParts(RoaringBitmap keySet, int partSize, Consumer<int[]> action) {
        int[] keys = keySet.toArray();
        for (int from = 0; from < keys.length; from += partSize) {
            context.checkCancelled();
            action.accept(Arrays.copyOfRange(keys, from, Math.min(keys.length, from + partSize)));
        }
    }

    private BytesVector keysAt(int[] keys) {
        BytesVector bytes = change.changes.keys().keys().gather(keys, keys.length);
        return new BytesVector(DataType.VARCHAR, keys.length, bytes.offsets(), bytes.data(), null);
    }

    private static Vector constant(String text, int size) {
        return ConstantVector.of(DataType.VARCHAR, text, size);
    }
}
