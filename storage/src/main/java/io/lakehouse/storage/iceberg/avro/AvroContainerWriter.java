package io.lakehouse.storage.iceberg.avro;

import io.lakehouse.storage.avro.AvroCodec;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.zip.Deflater;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/** Builds a deflated Avro container file in memory. */
public final class AvroContainerWriter {
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    private final DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>());
    private final int maxBlockBytes;

    public AvroContainerWriter(Schema schema, Map<String, String> metadata) {
        this(schema, metadata, AvroCodec.MAX_BLOCK_BYTES);
    }

    AvroContainerWriter(Schema schema, Map<String, String> metadata, int maxBlockBytes) {
        this.maxBlockBytes = maxBlockBytes;
        metadata.forEach(writer::setMeta);
        writer.setCodec(CodecFactory.deflateCodec(Deflater.BEST_SPEED));
        try {
            writer.create(schema, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Refuses a record whose block could not be read again. */
    public void append(AvroOutput encodedRecord) {
        byte[] bytes = encodedRecord.toByteArray();
        if (bytes.length > maxBlockBytes - DataFileConstants.DEFAULT_SYNC_INTERVAL) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The partition values and bounds of one file take more than " + (maxBlockBytes >> 20) + " MB");
        }
        try {
            writer.appendEncoded(ByteBuffer.wrap(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The length of the blocks that are complete. */
    public int length() {
        return content.size();
    }

    public byte[] finish() {
        try {
            writer.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return content.toByteArray();
    }
}
