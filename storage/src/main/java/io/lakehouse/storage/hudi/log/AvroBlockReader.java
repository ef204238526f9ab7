package io.lakehouse.storage.hudi.log;

import io.lakehouse.storage.avro.AvroRecords;
import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of an Avro data block: a version, a count, and each record after its length. */
final class AvroBlockReader implements BatchReader {
    /** Hudi's blocks reach 256 MB, so they are read through a window. */
    private static final int WINDOW_BYTES = 1 << 20;

    private final InputFile content;
    private final AvroRecords records;
    private ByteReader window = new ByteReader(new byte[0]);
    private long windowEnd;
    private int recordsLeft = -1;

    /** Closes the content. */
    AvroBlockReader(AvroRecords records, InputFile content) {
        this.records = records;
        this.content = content;
    }

    @Override
    public @Nullable Batch next() {
        return Damage.locating(content.location(), this::decode).orElse(null);
    }

    private Optional<Batch> decode() {
        if (recordsLeft < 0) {
            readInt();
            recordsLeft = readInt();
            Damage.check(recordsLeft >= 0, "a log block has a negative count");
        }
        int count = Math.min(recordsLeft, Batch.TARGET_SIZE);
        for (int i = 0; i < count; i++) {
            int length = readInt();
            require(length);
            int start = window.position();
            records.read(window);
            Damage.check(window.position() - start == length, "a log record does not have its stated length");
        }
        recordsLeft -= count;
        Damage.check(
                recordsLeft > 0 || (window.remaining() == 0 && windowEnd == content.length()),
                "a log block is longer than its records");
        return count == 0 ? Optional.empty() : Optional.of(records.take(count));
    }

    private int readInt() {
        require(Integer.BYTES);
        return LogBlock.readBigEndian(window);
    }

    private void require(int length) {
        if (length > window.remaining()) {
            long start = windowEnd - window.remaining();
            Damage.check(length <= content.length() - start, "a log record overruns its block");
            byte[] bytes = new byte[(int) Math.min(Math.max(length, WINDOW_BYTES), content.length() - start)];
            content.readFully(start, bytes, 0, bytes.length);
            window = new ByteReader(bytes);
            windowEnd = start + bytes.length;
        }
    }

    @Override
    public void close() {
        content.close();
    }
}
