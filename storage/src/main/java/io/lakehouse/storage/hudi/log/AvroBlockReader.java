package io.lakehouse.storage.hudi.log;

import io.lakehouse.storage.avro.AvroRecords;
import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of an Avro data block: a version, a count, and each record after its length. */
final class AvroBlockReader implements BatchReader {
    private final String location;
    private final ByteReader input;
    private final AvroRecords records;
    private int recordsLeft;

    AvroBlockReader(LogBlock block, ByteReader input, List<Field> columns) {
        this.location = block.location();
        this.input = input;
        this.records = new AvroRecords(block.header().getOrDefault(LogBlock.SCHEMA, ""), columns);
        input.take(Integer.BYTES);
        recordsLeft = LogBlock.readBigEndian(input);
        Damage.check(recordsLeft >= 0, "a log block has a negative count");
    }

    @Override
    public @Nullable Batch next() {
        return recordsLeft == 0 ? null : Damage.locating(location, this::decode);
    }

    private Batch decode() {
        int count = Math.min(recordsLeft, Batch.TARGET_SIZE);
        for (int i = 0; i < count; i++) {
            int length = LogBlock.readBigEndian(input);
            int start = input.position();
            records.read(input);
            Damage.check(input.position() - start == length, "a log record does not have its stated length");
        }
        recordsLeft -= count;
        Damage.check(recordsLeft > 0 || input.remaining() == 0, "a log block is longer than its records");
        return records.take(count);
    }

    @Override
    public void close() {}
}
