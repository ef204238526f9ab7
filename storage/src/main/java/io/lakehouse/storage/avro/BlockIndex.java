package io.lakehouse.storage.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.io.InputFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.file.DataFileConstants;

/**
 * The header of a container file, and where its blocks lie. Avro has no footer, so the blocks are found by hopping
 * from each one's count and length to the marker that ends it. A file that stops anywhere else is damaged.
 */
final class BlockIndex {
    private static final int MAX_NUMBER_BYTES = 10;

    private final InputFile file;
    private final Map<String, String> metadata = new LinkedHashMap<>();
    private final List<Block> blocks = new ArrayList<>();
    private long position;

    /** The stored bytes of some records. */
    record Block(long offset, int length, int recordCount) {}

    BlockIndex(InputFile file) {
        this.file = file;
        Damage.check(
                Arrays.equals(read(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC),
                "it does not start as Avro does");
        readMetadata();
        byte[] marker = read(DataFileConstants.SYNC_SIZE);
        while (position < file.length()) {
            long recordCount = readNumber();
            int length = checkLength(readNumber());
            Damage.check(recordCount >= 0 && recordCount <= Integer.MAX_VALUE / 2, "a block has an impossible count");
            if (recordCount > 0) {
                blocks.add(new Block(position, length, (int) recordCount));
            }
            position += length;
            Damage.check(Arrays.equals(read(marker.length), marker), "a block does not end with the file's marker");
        }
    }

    Map<String, String> metadata() {
        return Collections.unmodifiableMap(metadata);
    }

    List<Block> blocks() {
        return blocks;
    }

    private void readMetadata() {
        for (long count = readNumber(); count != 0; count = readNumber()) {
            if (count < 0) {
                // A negative count is followed by the size of its entries.
                readNumber();
            }
            for (long left = count; left != 0; left -= Long.signum(count)) {
                metadata.put(readText(), readText());
            }
        }
    }

    private String readText() {
        return new String(read(checkLength(readNumber())), UTF_8);
    }

    private long readNumber() {
        long start = position;
        ByteReader input = new ByteReader(read((int) Math.min(MAX_NUMBER_BYTES, file.length() - position)));
        long number = input.readZigZag();
        position = start + input.position();
        return number;
    }

    private int checkLength(long length) {
        Damage.check(length >= 0 && length <= file.length() - position, "it is cut short");
        AvroCodec.checkSize(length);
        return (int) length;
    }

    private byte[] read(int length) {
        byte[] bytes = new byte[checkLength(length)];
        file.readFully(position, bytes, 0, length);
        position += length;
        return bytes;
    }
}
