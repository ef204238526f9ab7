package io.lakehouse.storage.arrow.internal;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** An {@link ArrowReader} as a stream of our batches. The Arrow reader stays its owner's to close. */
public final class ArrowBatchReader implements BatchReader {
    private final ArrowReader source;
    private final VectorSchemaRoot root;
    private final Schema schema;
    private Batch loaded = new Batch(List.of(), 0);
    private int position;

    public ArrowBatchReader(ArrowReader source) {
        this.source = source;
        try {
            root = source.getVectorSchemaRoot();
        } catch (IOException e) {
            throw failure(e);
        }
        schema = new Schema(root.getSchema().getFields().stream()
                .map(field -> ArrowTypes.field(field, source))
                .toList());
    }

    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable Batch next() {
        while (position == loaded.size()) {
            if (!loadNext()) {
                return null;
            }
        }
        int count = Math.min(Batch.TARGET_SIZE, loaded.size() - position);
        Batch slice = loaded.slice(position, count);
        position += count;
        return slice;
    }

    private boolean loadNext() {
        try {
            if (!source.loadNextBatch()) {
                return false;
            }
        } catch (IOException e) {
            throw failure(e);
        }
        ArrowImport importer = new ArrowImport(source);
        List<Vector> columns = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            columns.add(importer.copy(root.getVector(i), schema.field(i).type()));
        }
        loaded = new Batch(columns, root.getRowCount());
        position = 0;
        return true;
    }

    @Override
    public void close() {}

    private static LakehouseException failure(IOException cause) {
        return new LakehouseException(ErrorCode.IO, "Cannot read the Arrow stream: " + cause.getMessage(), cause);
    }
}
