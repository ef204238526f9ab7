package io.lakehouse.spark.connect;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ReadChannel;
import org.apache.arrow.vector.ipc.message.MessageMetadataResult;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * Reads one reply's Arrow stream, which has a schema and batches and no dictionary. Arrow's own stream reader would
 * need a JVM flag to fill its buffers.
 */
final class IpcReader extends ArrowReader {
    private final byte[] bytes;
    private final ByteArrayInputStream input;
    private final ReadChannel channel;

    IpcReader(byte[] bytes, BufferAllocator allocator) {
        super(allocator);
        this.bytes = bytes;
        input = new ByteArrayInputStream(bytes);
        channel = new ReadChannel(Channels.newChannel(input));
    }

    @Override
    protected Schema readSchema() throws IOException {
        return MessageSerializer.deserializeSchema(channel);
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        prepareLoadNextBatch();
        MessageMetadataResult message = MessageSerializer.readMessage(channel);
        if (message == null) {
            return false;
        }
        int start = bytes.length - input.available();
        int length = Math.toIntExact(message.getMessageBodyLength());
        input.skipNBytes(length);
        ArrowBuf body = allocator.buffer(length);
        body.setBytes(0, bytes, start, length);
        loadRecordBatch(MessageSerializer.deserializeRecordBatch(message, body));
        return true;
    }

    @Override
    public long bytesRead() {
        return channel.bytesRead();
    }

    @Override
    protected void closeReadSource() throws IOException {
        channel.close();
    }
}
