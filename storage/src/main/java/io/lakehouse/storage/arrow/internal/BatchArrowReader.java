package io.lakehouse.storage.arrow.internal;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/** A stream of our batches as an {@link ArrowReader}. Closing it closes the stream. */
public final class BatchArrowReader extends ArrowReader {
    private final BatchReader batches;
    private final List<Field> fields;
    private final Function<LakehouseException, Exception> failureCause;
    private final ArrowExport export;
    private long bytesRead;

    /** A failure of the stream is thrown as an {@code IOException} whose cause {@code failureCause} gives. */
    public BatchArrowReader(
            BatchReader batches,
            List<Field> fields,
            BufferAllocator allocator,
            Function<LakehouseException, Exception> failureCause) {
        super(allocator);
        this.batches = batches;
        this.fields = List.copyOf(fields);
        this.failureCause = failureCause;
        this.export = new ArrowExport(allocator);
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        prepareLoadNextBatch();
        try {
            Batch batch = batches.next();
            while (batch != null && batch.size() == 0) {
                batch = batches.next();
            }
            if (batch == null) {
                return false;
            }
            ArrowRecordBatch exported = export.export(batch, fields);
            bytesRead += exported.computeBodyLength();
            loadRecordBatch(exported);
            return true;
        } catch (LakehouseException e) {
            throw new IOException(e.getMessage(), failureCause.apply(e));
        }
    }

    @Override
    public long bytesRead() {
        return bytesRead;
    }

    @Override
    protected void closeReadSource() {
        batches.close();
    }

    @Override
    protected Schema readSchema() {
        return ArrowSchemas.describe(fields);
    }
}
