package io.lakehouse.storage.parquet.format;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Reads and writes the format's structures in Thrift's compact protocol. */
public final class Thrift {
    private Thrift() {}

    /** Fills the structure and moves the input past it. No list or string may announce more than the input holds. */
    public static <T extends TBase<?, ?>> T read(T structure, ByteReader input) {
        try {
            structure.read(new TCompactProtocol(new Source(input), input.remaining(), input.remaining()));
            return structure;
        } catch (TException | RuntimeException | StackOverflowError e) {
            // Thrift skips unknown fields by recursion, and reports some malformed input with unchecked exceptions.
            throw Damage.of("its " + structure.getClass().getSimpleName() + " cannot be parsed", e);
        }
    }

    public static void write(TBase<?, ?> structure, ByteWriter output) {
        try {
            structure.write(new TCompactProtocol(new TIOStreamTransport(output)));
        } catch (TException e) {
            throw new LakehouseException(ErrorCode.INTERNAL, "Incomplete Parquet metadata: " + e.getMessage(), e);
        }
    }

    private static final class Source extends TTransport {
        private final ByteReader input;

        Source(ByteReader input) {
            this.input = input;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws TTransportException {
            checkReadBytesAvailable(length);
            System.arraycopy(input.array(), input.take(length), buffer, offset, length);
            return length;
        }

        @Override
        public void checkReadBytesAvailable(long length) throws TTransportException {
            if (length < 0 || length > input.remaining()) {
                throw new TTransportException(TTransportException.END_OF_FILE, "it is cut short");
            }
        }

        @Override
        public void write(byte[] buffer, int offset, int length) throws TTransportException {
            throw new TTransportException("read-only");
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void open() {}

        @Override
        public void close() {}

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}
    }
}
