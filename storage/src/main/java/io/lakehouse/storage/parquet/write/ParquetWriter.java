package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.WriterOptions;
import io.lakehouse.storage.file.WrittenFile;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.parquet.schema.SchemaParser;
import io.lakehouse.storage.parquet.schema.SchemaWriter;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.SchemaElement;

/**
 * Writes a Parquet file.
 *
 * <p>A full row group gets a number under the lock and is encoded outside it. Row groups enter the file in the order of
 * their numbers: one that is ready early is parked, and the thread that completes its predecessor appends both.
 */
public final class ParquetWriter implements DataFileWriter {
    /** The guess for how much rows shrink in the file, until the first row group shows it. */
    private static final double USUAL_SHRINKAGE = 0.25;

    /** Each thread may be encoding a row group, which takes a few times its size. */
    private static final long MAX_ROW_GROUP_BYTES = Runtime.getRuntime().maxMemory() / 16;

    private final OutputFile output;
    private final Schema schema;
    private final WriterOptions options;
    private final List<Integer> storedPositions;
    private final List<ParquetField> storedColumns;
    private final FileAssembler file;

    private final Map<Integer, EncodedRowGroup> parked = new HashMap<>();
    private RowBuffer buffer;
    private boolean ended;
    private int cutCount;
    private int appendedCount;

    /** The heap of all rows that have left the buffer, and of those among them that have reached the file. */
    private long cutBytes;

    private long appendedBytes;

    private record FullRowGroup(int number, List<Batch> batches, int rowCount, long heapBytes) {}

    private record EncodedRowGroup(List<EncodedChunk> chunks, int rowCount, long heapBytes) {}

    public ParquetWriter(OutputFile output, Schema schema, WriterOptions options) {
        List<SchemaElement> elements = SchemaWriter.elements(schema, options);
        this.output = output;
        this.schema = schema;
        this.options = options;
        this.storedPositions = SchemaWriter.storedPositions(schema.fields());
        this.storedColumns = SchemaParser.parse(elements);
        this.file = new FileAssembler(output, elements, options.metadata());
        this.buffer = new RowBuffer(schema.types());
    }

    @Override
    public void write(Batch batch) {
        for (int i = 0; i < schema.size(); i++) {
            if (!schema.field(i).nullable() && batch.column(i).nullCount() > 0) {
                throw Shredder.nullInRequired(schema.field(i).name());
            }
        }
        add(batch).forEach(this::encodeAndAppend);
    }

    private synchronized List<FullRowGroup> add(Batch batch) {
        if (ended) {
            throw new IllegalStateException(output.location() + " is finished or closed");
        }
        List<FullRowGroup> full = new ArrayList<>();
        for (int done = 0; done < batch.size(); ) {
            int step = Math.min(batch.size() - done, options.rowGroupRows() - buffer.rowCount());
            buffer.add(batch.slice(done, step));
            done += step;
            if (buffer.rowCount() == options.rowGroupRows()
                    || buffer.bytes() >= Math.min(options.rowGroupBytes(), MAX_ROW_GROUP_BYTES)) {
                cut().ifPresent(full::add);
            }
        }
        return full;
    }

    private synchronized Optional<FullRowGroup> cut() {
        if (buffer.rowCount() == 0) {
            return Optional.empty();
        }
        FullRowGroup full = new FullRowGroup(cutCount++, buffer.batches(), buffer.rowCount(), buffer.bytes());
        cutBytes += full.heapBytes();
        buffer = new RowBuffer(schema.types());
        return Optional.of(full);
    }

    private void encodeAndAppend(FullRowGroup rowGroup) {
        List<EncodedChunk> chunks = new ArrayList<>();
        try (PageWriter pages = new PageWriter(options)) {
            for (int i = 0; i < storedColumns.size(); i++) {
                int position = storedPositions.get(i);
                List<Vector> vectors = rowGroup.batches().stream()
                        .map(batch -> batch.column(position))
                        .toList();
                for (LeafColumn leaf : Shredder.shred(schema.field(position), storedColumns.get(i), vectors)) {
                    chunks.add(new ChunkEncoder(leaf, options, pages).encode());
                }
            }
        }
        append(rowGroup.number(), new EncodedRowGroup(chunks, rowGroup.rowCount(), rowGroup.heapBytes()));
    }

    private synchronized void append(int number, EncodedRowGroup encoded) {
        parked.put(number, encoded);
        for (EncodedRowGroup next = parked.remove(appendedCount); next != null; next = parked.remove(appendedCount)) {
            file.addRowGroup(next.chunks(), next.rowCount());
            appendedCount++;
            appendedBytes += next.heapBytes();
        }
    }

    @Override
    public synchronized long bufferedBytes() {
        return buffer.bytes() + cutBytes - appendedBytes;
    }

    @Override
    public void flush() {
        cut().ifPresent(this::encodeAndAppend);
    }

    @Override
    public synchronized long estimatedLength() {
        double shrinkage = appendedBytes == 0 ? USUAL_SHRINKAGE : (double) output.position() / appendedBytes;
        return output.position() + (long) (bufferedBytes() * shrinkage);
    }

    @Override
    public synchronized WrittenFile finish(Map<String, String> metadata) {
        ended = true;
        flush();
        if (appendedCount != cutCount) {
            throw new LakehouseException(
                    ErrorCode.INTERNAL, "Cannot finish " + output.location() + ": some of its rows were not written");
        }
        file.addMetadata(metadata);
        return file.finish();
    }

    @Override
    public synchronized void close() {
        ended = true;
        output.close();
    }
}
