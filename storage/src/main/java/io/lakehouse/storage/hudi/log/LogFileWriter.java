package io.lakehouse.storage.hudi.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.avro.AvroRecordEncoder;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;

/** Appends the blocks of one instant to a new log file, laid out as {@link LogFileReader} describes. */
public final class LogFileWriter {
    private static final int BLOCK_BYTES = 16 << 20;
    private static final int AVRO_VERSION = 3;

    private final OutputFile file;
    private final Map<Integer, String> header;
    private final AvroRecordEncoder encoder;
    private final ByteWriter records = new ByteWriter(0);
    private int recordCount;

    /** The caller finishes and closes the file, after {@link #flush}. */
    public LogFileWriter(OutputFile file, String instant, String avroSchema) {
        this.file = file;
        this.header = new TreeMap<>(Map.of(LogBlock.INSTANT, instant, LogBlock.SCHEMA, avroSchema));
        this.encoder = new AvroRecordEncoder(avroSchema);
    }

    public void write(Batch rows) {
        Batch flat = rows.flatten();
        for (int row = 0; row < flat.size(); row++) {
            int start = records.extend(Integer.BYTES);
            encoder.encode(flat, row, records);
            LittleEndian.putInt(records.array(), start, Integer.reverseBytes(records.size() - start - Integer.BYTES));
            recordCount++;
            if (records.size() >= BLOCK_BYTES) {
                flush();
            }
        }
    }

    /** Ends the present data block. */
    public void flush() {
        if (recordCount > 0) {
            writeBlock(LogBlock.Type.AVRO, AVRO_VERSION, recordCount, records);
            records.truncate(0);
            recordCount = 0;
        }
    }

    /** Deletes without an ordering value, so that they win over any record. */
    public void delete(BytesVector keys, String partition) {
        if (keys.size() == 0) {
            return;
        }
        flush();
        ByteWriter list = new ByteWriter(0);
        AvroRecordEncoder.writeLong(keys.size(), list);
        for (int row = 0; row < keys.size(); row++) {
            // Each of the three fields is a union whose first branch is null.
            AvroRecordEncoder.writeLong(1, list);
            AvroRecordEncoder.writeBytes(keys, row, list);
            AvroRecordEncoder.writeLong(1, list);
            AvroRecordEncoder.writeText(partition, list);
            AvroRecordEncoder.writeLong(0, list);
        }
        AvroRecordEncoder.writeLong(0, list);
        writeBlock(LogBlock.Type.DELETE, DeleteBlock.VERSION, list.size(), list);
    }

    /** The content of both kinds of block is a version, a count of records or bytes, and a body. */
    private void writeBlock(LogBlock.Type type, int contentVersion, int count, ByteWriter body) {
        ByteWriter head = new ByteWriter(0);
        writeInt(LogFileReader.VERSION, head);
        writeInt(LogFileReader.TYPES.indexOf(type), head);
        writeInt(header.size(), head);
        header.forEach((key, value) -> {
            byte[] text = value.getBytes(UTF_8);
            writeInt(key, head);
            writeInt(text.length, head);
            head.write(text);
        });
        head.writeLong(Long.reverseBytes(2L * Integer.BYTES + body.size()));
        writeInt(contentVersion, head);
        writeInt(count, head);

        ByteBuffer tail = ByteBuffer.allocate(Integer.BYTES + Long.BYTES);
        long size = (long) head.size() + body.size() + tail.capacity();
        append(ByteBuffer.allocate(LogFileReader.MAGIC.length + Long.BYTES)
                .put(LogFileReader.MAGIC)
                .putLong(size)
                .array());
        append(head.toArray());
        file.write(body.array(), 0, body.size());
        append(tail.putInt(0).putLong(size + LogFileReader.MAGIC.length).array());
    }

    private void append(byte[] bytes) {
        file.write(bytes, 0, bytes.length);
    }

    private static void writeInt(int value, ByteWriter output) {
        output.writeInt(Integer.reverseBytes(value));
    }
}
