package io.lakehouse.storage.hudi.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.avro.AvroRecordEncoder;
import io.lakehouse.storage.avro.AvroRecords;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.file.DataFileWriter;
import io.lakehouse.storage.file.formats.DataFiles;
import io.lakehouse.storage.hudi.config.ParquetLayout;
import io.lakehouse.storage.io.MemoryOutputFile;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Appends the blocks of one instant to a new log file, laid out as {@link LogFileReader} describes. A few rows make an
 * Avro block. Many make a Parquet block, which is smaller and is read a column at a time.
 */
public final class LogFileWriter {
    private static final int BLOCK_BYTES = 16 << 20;
    private static final int MIN_PARQUET_ROWS = 500;
    private static final int AVRO_VERSION = 3;

    private final OutputFile file;
    private final String avroSchema;
    private final Map<Integer, String> header;
    private final List<Batch> pending = new ArrayList<>();
    private long pendingBytes;

    /** The caller finishes and closes the file, after {@link #flush}. */
    public LogFileWriter(OutputFile file, String instant, String avroSchema) {
        this.file = file;
        this.avroSchema = avroSchema;
        this.header = new TreeMap<>(Map.of(LogBlock.INSTANT, instant, LogBlock.SCHEMA, avroSchema));
    }

    public void write(Batch rows) {
        pending.add(rows);
        pendingBytes += rows.retainedBytes();
        if (pendingBytes >= BLOCK_BYTES) {
            flush();
        }
    }

    /** Ends the present data block. */
    public void flush() {
        int rowCount = pending.stream().mapToInt(Batch::size).sum();
        if (rowCount >= MIN_PARQUET_ROWS) {
            writeBlock(LogBlock.Type.PARQUET, encodeParquet());
        } else if (rowCount > 0) {
            writeBlock(LogBlock.Type.AVRO, encodeAvro(rowCount));
        }
        pending.clear();
        pendingBytes = 0;
    }

    private ByteWriter encodeParquet() {
        MemoryOutputFile content = new MemoryOutputFile(file.location());
        Schema schema = AvroRecords.schemaOf(avroSchema).withFreshIds();
        try (DataFileWriter parquet = DataFiles.create(content, schema, ParquetLayout.OPTIONS)) {
            pending.forEach(parquet::write);
            parquet.finish();
        }
        return content.bytes();
    }

    private ByteWriter encodeAvro(int rowCount) {
        AvroRecordEncoder encoder = new AvroRecordEncoder(avroSchema);
        ByteWriter content = new ByteWriter(0);
        writeInt(AVRO_VERSION, content);
        writeInt(rowCount, content);
        for (Batch rows : pending) {
            Batch flat = rows.flatten();
            for (int row = 0; row < flat.size(); row++) {
                int start = content.extend(Integer.BYTES);
                encoder.encode(flat, row, content);
                fillInLength(start, content);
            }
        }
        return content;
    }

    private static void fillInLength(int start, ByteWriter content) {
        LittleEndian.putInt(content.array(), start, Integer.reverseBytes(content.size() - start - Integer.BYTES));
    }

    /** Their ordering value is the int 0, which wins over any record. So would null, but Hudi 1.0 fails on it. */
    public void delete(BytesVector keys, String partition) {
        if (keys.size() == 0) {
            return;
        }
        flush();
        ByteWriter list = new ByteWriter(0);
        writeInt(DeleteBlock.VERSION, list);
        int start = list.extend(Integer.BYTES);
        AvroRecordEncoder.writeLong(keys.size(), list);
        for (int row = 0; row < keys.size(); row++) {
            // Each of the three fields is a union whose first branch is null.
            AvroRecordEncoder.writeLong(1, list);
            AvroRecordEncoder.writeBytes(keys, row, list);
            AvroRecordEncoder.writeLong(1, list);
            AvroRecordEncoder.writeText(partition, list);
            AvroRecordEncoder.writeLong(DeleteBlock.INT_BRANCH, list);
            AvroRecordEncoder.writeLong(0, list);
        }
        AvroRecordEncoder.writeLong(0, list);
        fillInLength(start, list);
        writeBlock(LogBlock.Type.DELETE, list);
    }

    private void writeBlock(LogBlock.Type type, ByteWriter body) {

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
        head.writeLong(Long.reverseBytes(body.size()));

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
