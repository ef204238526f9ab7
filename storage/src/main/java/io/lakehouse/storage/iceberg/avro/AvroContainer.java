package io.lakehouse.storage.iceberg.avro;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.avro.AvroCodec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.file.DataFileConstants;

/**
 * An Avro container file in memory. Unlike Avro's own reader it parses each distinct schema only once, and never takes
 * a truncated block for the end of the file.
 */
public final class AvroContainer {
    private static final int MAX_CACHED_SCHEMAS = 64;

    private static final Cache<String, AvroShape> SHAPES = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_CACHED_SCHEMAS)
            .build();

    private final AvroInput file;
    private final Map<String, String> metadata = new HashMap<>();
    private final byte[] syncMarker;

    public AvroContainer(byte[] content) {
        file = new AvroInput(content, 0, content.length);
        if (!Arrays.equals(file.readFixed(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
            throw AvroInput.damaged("it does not start with Avro's magic bytes");
        }
        for (int count = file.readBlockSize(); count > 0; count = file.readBlockSize()) {
            for (int i = 0; i < count; i++) {
                metadata.put(file.readString(), file.readString());
            }
        }
        syncMarker = file.readFixed(DataFileConstants.SYNC_SIZE);
    }

    public Map<String, String> metadata() {
        return metadata;
    }

    public AvroShape shape() {
        return SHAPES.get(metadata.getOrDefault(DataFileConstants.SCHEMA, ""), AvroShape::parse);
    }

    /** Has each record read in turn. Call it once. What the reader keeps may point into the input's array. */
    public void forEachRecord(Consumer<AvroInput> reader) {
        AvroCodec codec = AvroCodec.of(metadata);
        while (file.hasRemaining()) {
            long count = file.readLong();
            byte[] block = codec.decompress(file.readBytes());
            if (!Arrays.equals(file.readFixed(syncMarker.length), syncMarker) || count < 0 || count > block.length) {
                throw AvroInput.damaged("a block is out of place");
            }
            AvroInput records = new AvroInput(block, 0, block.length);
            for (long i = 0; i < count; i++) {
                reader.accept(records);
            }
            if (records.hasRemaining()) {
                throw AvroInput.damaged("a block is longer than its records");
            }
        }
    }
}
