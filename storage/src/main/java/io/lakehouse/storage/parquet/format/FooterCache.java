package io.lakehouse.storage.parquet.format;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.cache.SharedCaches;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import java.util.Arrays;

/**
 * Reads footers, and spares the parsing of those seen before. The bytes are read every time and compared with the
 * cached ones, which is cheap, so a file that was replaced under its name can never get its predecessor's footer.
 * Of a file with a unique name only the last bytes are compared, since its footer may hold a megabyte of metadata.
 */
public final class FooterCache {
    /** {@code PARE}, which ends a file whose footer is encrypted. */
    private static final int ENCRYPTED_MAGIC = 0x45524150;

    private static final int TRAILER_BYTES = 2 * Integer.BYTES;
    private static final int FIRST_READ_BYTES = 16 * 1024;
    private static final int MAX_FOOTER_BYTES = 256 << 20;

    /** About how much heap a parsed footer takes for each of its bytes. */
    private static final int HEAP_PER_BYTE = 12;

    private static final Cache<String, Entry> ENTRIES = SharedCaches.register(
            Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 16) / HEAP_PER_BYTE)
                    .weigher((String location, Entry entry) -> location.length() + entry.weight())
                    .build(),
            location -> location);

    /** {@code bytes} are the footer's, or for a file with a unique name its last ones. */
    private record Entry(byte[] bytes, int footerLength, Footer footer) {
        /** Text takes about as much heap as it takes bytes. */
        int weight() {
            int text = footer.keyValues().values().stream()
                    .mapToInt(String::length)
                    .sum();
            return Math.max(0, footerLength - text) + (text + bytes.length) / HEAP_PER_BYTE;
        }
    }

    private FooterCache() {}

    public static Footer read(InputFile file) {
        byte[] tail = readTail(file);
        byte[] compared = file.hasUniqueName() ? tail : readBytes(file, tail);
        Entry entry = ENTRIES.getIfPresent(file.location());
        if (entry == null || !Arrays.equals(entry.bytes(), compared)) {
            byte[] bytes = file.hasUniqueName() ? readBytes(file, tail) : compared;
            entry = new Entry(compared, bytes.length, new Footer(bytes));
            ENTRIES.put(file.location(), entry);
        }
        return entry.footer();
    }

    private static byte[] readTail(InputFile file) {

        long fileLength = file.length();
        Damage.check(fileLength >= Integer.BYTES + TRAILER_BYTES, "it is too short to be Parquet");
        byte[] tail = new byte[(int) Math.min(fileLength, FIRST_READ_BYTES)];
        file.readFully(fileLength - tail.length, tail, 0, tail.length);
        return tail;
    }

    private static byte[] readBytes(InputFile file, byte[] tail) {
        long fileLength = file.length();
        int footerEnd = tail.length - TRAILER_BYTES;
        int magic = LittleEndian.getInt(tail, footerEnd + Integer.BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw new LakehouseException(ErrorCode.UNSUPPORTED, "it is encrypted");
        }
        Damage.check(magic == Footer.MAGIC, "it does not end as Parquet does, so it is cut short or of another format");
        int length = LittleEndian.getInt(tail, footerEnd);
        long room = Math.min(MAX_FOOTER_BYTES, fileLength - TRAILER_BYTES - Integer.BYTES);
        Damage.check(length > 0 && length <= room, "its footer has an impossible length");
        byte[] bytes = new byte[length];
        int missing = Math.max(0, length - footerEnd);
        if (missing > 0) {
            file.readFully(fileLength - TRAILER_BYTES - length, bytes, 0, missing);
        }
        System.arraycopy(tail, footerEnd - (length - missing), bytes, missing, length - missing);
        return bytes;
    }
}
