package io.lakehouse.storage.hudi.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lakehouse.storage.file.DataFileReader;
import io.lakehouse.storage.vector.BytesVector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the entries of a base file's footer that Hudi's Bloom index reads: a filter, and the range of the keys. */
public final class KeySummary {
    private static final String LOWEST = "hoodie_min_record_key";
    private static final String HIGHEST = "hoodie_max_record_key";

    /** The first bytes in UTF-8 of the characters from U+E000 to U+FFFF. */
    private static final int FIRST_AFTER_SURROGATES = 0xEE;

    private static final int LAST_AFTER_SURROGATES = 0xEF;

    private final @Nullable KeyFilter filter;
    private final Map<String, String> entries = new HashMap<>();
    private byte[] lowest = new byte[0];
    private byte[] highest = new byte[0];

    private KeySummary(@Nullable KeyFilter filter) {
        this.filter = filter;
    }

    public static KeySummary sizedFor(long expectedKeys) {
        return new KeySummary(KeyFilter.sizedFor(expectedKeys));
    }

    /** For a file whose keys are all among those of another. That one's entries still hold, so no key is hashed. */
    public static KeySummary within(DataFileReader earlier) {
        Map<String, String> footer = earlier.metadata();
        if (!footer.keySet().containsAll(List.of(KeyFilter.CONTENT, LOWEST, HIGHEST))) {
            return sizedFor(earlier.rowCount());
        }
        KeySummary summary = new KeySummary(null);
        summary.entries.putAll(footer);
        summary.entries.keySet().retainAll(List.of(KeyFilter.CONTENT, KeyFilter.TYPE, LOWEST, HIGHEST));
        return summary;
    }

    /** No key is empty. */
    public void add(BytesVector keys) {
        if (filter == null) {
            return;
        }
        filter.addAll(keys);
        int low = 0;
        int high = 0;
        for (int row = 1; row < keys.size(); row++) {
            if (compare(keys, row, keys.data(), keys.offsets()[high], keys.offsets()[high + 1]) > 0) {
                high = row;
            } else if (compare(keys, row, keys.data(), keys.offsets()[low], keys.offsets()[low + 1]) < 0) {
                low = row;
            }
        }
        if (keys.size() > 0 && (lowest.length == 0 || compare(keys, low, lowest, 0, lowest.length) < 0)) {
            lowest = keys.bytes(low);
        }
        if (keys.size() > 0 && compare(keys, high, highest, 0, highest.length) > 0) {
            highest = keys.bytes(high);
        }
    }

    /** Hudi compares keys as Java strings, in which the characters above U+FFFF come before U+E000. */
    private static int compare(BytesVector keys, int row, byte[] other, int from, int to) {
        byte[] data = keys.data();
        int start = keys.offsets()[row];
        int length = keys.length(row);
        for (int i = 0; i < Math.min(length, to - from); i++) {
            if (data[start + i] != other[from + i]) {
                return rank(data[start + i]) - rank(other[from + i]);
            }
        }
        return length - (to - from);
    }

    private static int rank(byte value) {
        int unsigned = Byte.toUnsignedInt(value);
        return unsigned == FIRST_AFTER_SURROGATES || unsigned == LAST_AFTER_SURROGATES ? unsigned << 1 : unsigned;
    }

    public Map<String, String> footerEntries() {
        if (filter != null) {
            entries.put(KeyFilter.CONTENT, filter.serialize());
        }
        if (lowest.length > 0) {
            entries.put(LOWEST, new String(lowest, UTF_8));
            entries.put(HIGHEST, new String(highest, UTF_8));
        }
        return entries;
    }
}
