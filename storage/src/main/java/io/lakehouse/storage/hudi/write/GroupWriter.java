package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.hudi.commit.PendingInstant;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.SchemaJson;
import io.lakehouse.storage.hudi.log.LogFileWriter;
import io.lakehouse.storage.hudi.scan.HudiSnapshot;
import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.slice.GroupFile;
import io.lakehouse.storage.hudi.timeline.GroupId;
import io.lakehouse.storage.hudi.timeline.WriteStat;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes the file that changes one file group: a new base file, or a log. */
final class GroupWriter {
    private static final WriterOptions OPTIONS =
            WriterOptions.DEFAULT.withoutFieldIds().withFixedLengthDecimals();
    private static final int KEY_COLUMN = MetaColumns.ALL.indexOf(MetaColumns.RECORD_KEY);
    private static final int FILE_NAME_COLUMN = MetaColumns.ALL.indexOf(MetaColumns.FILE_NAME);

    private final HudiSnapshot snapshot;
    private final PendingInstant instant;
    private final GroupChange change;
    private final GroupId group;
    private final int fileNumber;
    private final WorkContext context;

    /** {@code fileNumber} differs for each file of the instant. */
    GroupWriter(
            HudiSnapshot snapshot, PendingInstant instant, GroupChange change, int fileNumber, WorkContext context) {
        this.snapshot = snapshot;
        this.instant = instant;
        this.change = change;
        this.group = change.slice.group();
        this.fileNumber = fileNumber;
        this.context = context;
    }

    /** {@code earlier} is what the session wrote to the group before; the new file takes its place. */
    WrittenGroup write(Optional<WriteStat> earlier) {
        FileSlice slice = change.slice;
        boolean logs = snapshot.shape().config().isMergeOnRead() && !change.needsBaseFile && earlier.isEmpty();
        String token = fileNumber + "-0-0";
        String name = logs
                ? "." + group.fileId() + "_" + instant.time() + ".log.1_" + token
                : group.fileId() + "_" + token + "_" + instant.time() + ".parquet";
        OutputFile output =
                logs || slice.files().isEmpty() ? instant.create(group, name) : instant.rewrite(group, name);
        long rows = logs ? writeLog(output) : writeBase(output, name);

        GroupFile file = snapshot.store()
                .stat(output.location())
                .flatMap(GroupFile::of)
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.COMMIT_CONFLICT, "Another engine has deleted " + output.location()));
        Optional<String> previous = earlier.map(WriteStat::previousCommit)
                .orElseGet(() -> slice.files().stream().findFirst().map(GroupFile::instant));
        WriteStat stat = new WriteStat(
                group,
                name,
                previous,
                file.stored().length(),
                rows,
                earlier.map(WriteStat::inserts).orElse(0L) + change.inserted.cardinality(),
                earlier.map(WriteStat::updates).orElse(0L) + change.updated.cardinality(),
                earlier.map(WriteStat::deletes).orElse(0L) + change.deleted.cardinality());
        return new WrittenGroup(
                logs
                        ? new FileSlice(
                                group,
                                slice.base(),
                                Stream.concat(slice.logs().stream(), Stream.of(file))
                                        .toList())
                        : new FileSlice(group, Optional.of(file), List.of()),
                stat);
    }

    private long writeLog(OutputFile output) {
        try (output) {
            LogFileWriter log = new LogFileWriter(
                    output,
                    instant.time(),
                    SchemaJson.withMetaColumns(snapshot.shape().avroSchema()));
            writeNewRows(change.updated, group.fileId(), log::write);
            log.flush();
            int[] deleted = change.deleted.stream().toArray();
            log.delete(keysAt(deleted), group.partition());
            output.finish();
            return change.updated.cardinality();
        }
    }

    private long writeBase(OutputFile output, String name) {
        List<Field> columns = Stream.concat(MetaColumns.ALL.stream(), snapshot.schema().fields().stream())
                .toList();
        try (DataFileWriter file = DataFiles.create(output, new Schema(columns), OPTIONS)) {
            if (!change.isCleared) {
                try (BatchReader rows = snapshot.read(change.slice, columns)) {
                    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                        context.checkCancelled();
                        file.write(untouchedRows(batch, name));
                    }
                }
            }
            writeNewRows(change.updated, name, file::write);
            writeNewRows(change.inserted, name, file::write);
            return file.finish().rowCount();
        }
    }

    /** They keep their commit time, by which incremental queries know that they have not changed. */
    private Batch untouchedRows(Batch batch, String fileName) {
        BytesVector keys = (BytesVector) batch.column(KEY_COLUMN).flatten();
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            int key = change.changes.keys().find(keys, row);
            if (key < 0 || !(change.updated.get(key) || change.deleted.get(key))) {
                kept[count++] = row;
            }
        }
        List<Vector> columns = new ArrayList<>((count == batch.size() ? batch : batch.gather(kept, count)).columns());
        columns.set(FILE_NAME_COLUMN, constant(fileName, count));
        return new Batch(columns, count);
    }

    private void writeNewRows(BitSet keySet, String fileName, Consumer<Batch> sink) {
        int[] allKeys = keySet.stream().toArray();
        Batch newRows = change.changes.rows();
        String sequencePrefix = instant.time() + "_" + fileNumber + "_";
        for (int from = 0; from < allKeys.length; from += Batch.TARGET_SIZE) {
            context.checkCancelled();
            int[] keys = Arrays.copyOfRange(allKeys, from, Math.min(allKeys.length, from + Batch.TARGET_SIZE));
            int size = keys.length;
            BytesVector.Builder sequence = new BytesVector.Builder(DataType.VARCHAR, size);
            Arrays.stream(keys).forEach(key -> sequence.append(sequencePrefix + key));
            List<Vector> columns = new ArrayList<>(List.of(
                    constant(instant.time(), size),
                    sequence.build(),
                    keysAt(keys),
                    constant(group.partition(), size),
                    constant(fileName, size)));
            columns.addAll(newRows.gather(
                            Arrays.stream(keys).map(change.changes::newRow).toArray(), size)
                    .columns());
            sink.accept(new Batch(columns, size));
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
