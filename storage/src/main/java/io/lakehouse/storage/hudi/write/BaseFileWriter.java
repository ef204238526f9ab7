package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.hudi.config.MetaColumns;
import io.lakehouse.storage.hudi.config.ParquetLayout;
import io.lakehouse.storage.hudi.config.TableShape;
import io.lakehouse.storage.hudi.key.KeySummary;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.memory.Reservation;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.work.WorkContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes one base file, with the footer that Hudi's Bloom index reads. Not thread-safe. */
final class BaseFileWriter implements AutoCloseable {
    /** The rows of a new file group. */
    static final int MAX_ROWS = 1 << 20;

    static final int KEY_COLUMN = MetaColumns.ALL.indexOf(MetaColumns.RECORD_KEY);

    private static final int FILE_NAME_COLUMN = MetaColumns.ALL.indexOf(MetaColumns.FILE_NAME);

    /** A row group this small is held even when the budget is spent. */
    private static final long MIN_ROW_GROUP_BYTES = 1 << 20;

    private final String name;
    private final DataFileWriter file;
    private final KeySummary keys;
    private final Reservation reservation;
    private long rowCount;

    BaseFileWriter(OutputFile output, TableShape shape, KeySummary keys, WorkContext context) {
        this.name = Locations.name(output.location());
        this.file = DataFiles.create(output, new Schema(columnsOf(shape)), ParquetLayout.OPTIONS);
        this.keys = keys;
        this.reservation = new Reservation(context.memory());
    }

    /** The meta columns, and then the table's. */
    static List<Field> columnsOf(TableShape shape) {
        return Stream.concat(MetaColumns.ALL.stream(), shape.schema().fields().stream())
                .toList();
    }

    /** The same rows with one of the meta columns set. */
    static Batch with(Batch rows, int column, String value) {
        List<Vector> columns = new ArrayList<>(rows.columns());
        columns.set(column, ConstantVector.of(DataType.VARCHAR, value, rows.size()));
        return new Batch(columns, rows.size());
    }

    /** Takes {@link #columnsOf}, and sets the file's name in them. */
    void write(Batch rows) {
        keys.add((BytesVector) rows.column(KEY_COLUMN).flatten());
        file.write(with(rows, FILE_NAME_COLUMN, name));
        rowCount += rows.size();
        if (!reservation.tryResize(file.bufferedBytes()) && file.bufferedBytes() > MIN_ROW_GROUP_BYTES) {
            file.flush();
            reservation.close();
        }
    }

    long rowCount() {
        return rowCount;
    }

    long estimatedLength() {
        return file.estimatedLength();
    }

    void finish() {
        file.finish(keys.footerEntries());
    }

    @Override
    public void close() {
        try (reservation) {
            file.close();
        }
    }
}
