package io.lakehouse.spark.connect;

import io.lakehouse.storage.arrow.internal.ArrowBatchReader;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.jspecify.annotations.Nullable;

/** The batches in a query's replies. Only one reply's are in memory at a time. */
final class ResultStream implements BatchReader {
    private final Supplier<@Nullable ExecutePlanResponse> replies;
    private final Runnable cancel;
    private final List<DataType> types;
    private final Queue<Batch> ready = new ArrayDeque<>();

    ResultStream(Supplier<@Nullable ExecutePlanResponse> replies, Runnable cancel, List<DataType> types) {
        this.replies = replies;
        this.cancel = cancel;
        this.types = types;
    }

    @Override
    public @Nullable Batch next() {
        while (ready.isEmpty()) {
            ExecutePlanResponse reply = replies.get();
            if (reply == null) {
                return null;
            }
            if (reply.hasArrowBatch()) {
                decode(reply.getArrowBatch().getData().toByteArray());
            }
        }
        return ready.remove();
    }

    private void decode(byte[] stream) {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader arrow = new IpcReader(stream, allocator);
                ArrowBatchReader batches = new ArrowBatchReader(arrow)) {
            List<DataType> sent = batches.schema().fields().stream()
                    .map(field -> field.type().plain())
                    .toList();
            if (!sent.equals(types)) {
                throw new LakehouseException(
                        ErrorCode.INTERNAL, "Spark sent the types " + sent + " in place of " + types);
            }
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                ready.add(batch);
            }
        } catch (IOException e) {
            throw new LakehouseException(ErrorCode.IO, "Cannot read Spark's reply: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        cancel.run();
    }
}
