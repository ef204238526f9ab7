package io.lakehouse.storage.hudi.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the blocks of a log file. Each is, big-endian: the magic, a long size of all that follows, an int version, an
 * int type, the header, a long length and the content, a footer, and a long size of all that went before.
 */
public final class LogFileReader {
    /** How far into a block its instant ends, since that is the first entry of the header. */
    public static final int BYTES_TO_INSTANT = 51;

    static final byte[] MAGIC = "#HUDI#".getBytes(UTF_8);
    static final int VERSION = 1;

    private static final int SEARCH_BYTES = 1 << 16;
    static final List<LogBlock.Type> TYPES = List.of(LogBlock.Type.values());

    private final StoredObject stored;
    private final InputFile file;
    private long position;

    private LogFileReader(StoredObject stored, InputFile file) {
        this.stored = stored;
        this.file = file;
    }

    /** In order. Whatever is not a whole block is reported as a block of the type {@code CORRUPT}. */
    public static List<LogBlock> blocksOf(ObjectStore store, StoredObject log) {
        try (InputFile file = store.open(log.location(), log.version())) {
            LogFileReader reader = new LogFileReader(log, file);
            List<LogBlock> blocks = new ArrayList<>();
            while (reader.position < file.length()) {
                blocks.add(reader.next());
            }
            return blocks;
        }
    }

    private LogBlock next() {
        long start = position;
        Map<Integer, String> header = new HashMap<>();
        try {
            return readBlock(header);
        } catch (LakehouseException e) {
            if (e.code() != ErrorCode.CORRUPT_DATA) {
                throw e;
            }
            position = findMagic(start + 1);
            return new LogBlock(stored, LogBlock.Type.CORRUPT, header, start, 0);
        }
    }

    private LogBlock readBlock(Map<Integer, String> header) {
        Damage.check(Arrays.equals(take(MAGIC.length).array(), MAGIC), "no block starts here");
        long size = take(Long.BYTES).getLong();
        long end = position + size;
        int version = readInt();
        int type = readInt();
        for (int entries = readInt(); entries > 0; entries--) {
            int key = readInt();
            header.put(key, new String(take(readInt()).array(), UTF_8));
        }
        long length = take(Long.BYTES).getLong();
        long offset = position;
        Damage.check(
                length >= 0 && length <= Math.min(end - offset, Integer.MAX_VALUE), "the content overruns its block");
        position = end - Long.BYTES;
        Damage.check(take(Long.BYTES).getLong() == size + MAGIC.length, "the two sizes of a block differ");
        if (version != VERSION || type < 0 || type >= TYPES.size()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    file.location() + ": log blocks of version " + version + " and type " + type + " cannot be read");
        }
        return new LogBlock(stored, TYPES.get(type), header, offset, (int) length);
    }

    private long findMagic(long from) {
        for (long start = from; start + MAGIC.length <= file.length(); start += SEARCH_BYTES) {
            position = start;
            byte[] window = take((int) Math.min(SEARCH_BYTES + MAGIC.length, file.length() - start))
                    .array();
            for (int i = 0; i + MAGIC.length <= window.length; i++) {
                if (Arrays.equals(window, i, i + MAGIC.length, MAGIC, 0, MAGIC.length)) {
                    return start + i;
                }
            }
        }
        return file.length();
    }

    private int readInt() {
        return take(Integer.BYTES).getInt();
    }

    private ByteBuffer take(int length) {
        Damage.check(length >= 0 && length <= file.length() - position, "a block is cut short");
        byte[] bytes = new byte[length];
        file.readFully(position, bytes, 0, length);
        position += length;
        return ByteBuffer.wrap(bytes);
    }
}
