package io.lakehouse.storage.hudi.key;

import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.vector.BytesVector;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/**
 * Hudi's Bloom filter of record keys, which a base file holds in its footer as Base64.
 *
 * <p>The layout is Hadoop's, big-endian: the int -1, the number of hashes, a byte that names the hash, the number of
 * bits, and the bits, lowest first. A dynamic filter has that header without bits, three ints of which the last is a
 * count, and then so many filters.
 */
final class KeyFilter {
    static final String CONTENT = "org.apache.hudi.bloomfilter";
    static final String TYPE = "hoodie_bloom_filter_type_code";

    private static final int VERSION = -1;
    private static final byte MURMUR = 1;
    private static final int HEADER_BYTES = 3 * Integer.BYTES + 1;
    private static final int MURMUR_MULTIPLIER = 0x5bd1e995;
    private static final int MAX_STORED_HASHES = 1000;

    /** With {@link #MAX_HASHES}, two keys in a million pass wrongly. */
    private static final int BITS_PER_KEY = 32;

    private static final int MAX_HASHES = 10;

    /** Every reader of the file loads its footer. With a million keys, one in a hundred passes wrongly. */
    private static final int MAX_BITS = 10 << 20;

    private final int hashCount;
    private final int bitCount;
    private final byte[] bits;

    private KeyFilter(int hashCount, int bitCount, byte[] bits) {
        this.hashCount = hashCount;
        this.bitCount = bitCount;
        this.bits = bits;
    }

    /** An empty filter. It takes more keys than expected too, and then passes more wrongly. */
    static KeyFilter sizedFor(long expectedKeys) {
        long keys = Math.max(expectedKeys, 2);
        int bitCount = (int) Math.min(MAX_BITS, keys * BITS_PER_KEY);
        long bestHashCount = Math.round(Math.log(2) * bitCount / keys);
        int hashCount = (int) Math.max(1, Math.min(MAX_HASHES, bestHashCount));
        return new KeyFilter(hashCount, bitCount, new byte[bitCount / Byte.SIZE]);
    }

    /** Filters of which one passes each key of the file; none if the footer has none that we understand. */
    static List<KeyFilter> in(Map<String, String> footer) {
        try {
            ByteBuffer input = ByteBuffer.wrap(Base64.getDecoder().decode(footer.getOrDefault(CONTENT, "")));
            int count = switch (footer.getOrDefault(TYPE, "SIMPLE")) {
                case "SIMPLE" -> 1;
                case "DYNAMIC_V0" ->
                    input.position(HEADER_BYTES + 2 * Integer.BYTES).getInt();
                default -> 0;
            };
            List<KeyFilter> filters = new ArrayList<>();
            while (filters.size() < count) {
                filters.add(read(input));
            }
            return input.hasRemaining() ? List.of() : filters;
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            return List.of();
        }
    }

    private static KeyFilter read(ByteBuffer input) {
        int version = input.getInt();
        int hashCount = input.getInt();
        byte hash = input.get();
        int bitCount = input.getInt();
        long length = (bitCount + Byte.SIZE - 1L) / Byte.SIZE;
        if (version != VERSION
                || hash != MURMUR
                || hashCount > MAX_STORED_HASHES
                || bitCount <= 0
                || length > input.remaining()) {
            throw new IllegalArgumentException("Not a Bloom filter of a known kind");
        }
        byte[] bits = new byte[(int) length];
        input.get(bits);
        return new KeyFilter(hashCount, bitCount, bits);
    }

    String serialize() {
        ByteBuffer output = ByteBuffer.allocate(HEADER_BYTES + bits.length);
        output.putInt(VERSION).putInt(hashCount).put(MURMUR).putInt(bitCount).put(bits);
        return Base64.getEncoder().encodeToString(output.array());
    }

    /** Each hash seeds the next, so a round over all the keys lets the processor overlap them. */
    void addAll(BytesVector keys) {
        int[] hashes = new int[keys.size()];
        for (int round = 0; round < hashCount; round++) {
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = murmur(keys, row, hashes[row]);
            }
            for (int hash : hashes) {
                int bit = Math.abs(hash % bitCount);
                bits[bit >>> 3] |= (byte) (1 << (bit & 7));
            }
        }
    }

    boolean mightHold(BytesVector keys, int row) {
        int hash = 0;
        for (int round = 0; round < hashCount; round++) {
            hash = murmur(keys, row, hash);
            int bit = Math.abs(hash % bitCount);
            if ((bits[bit >>> 3] & (1 << (bit & 7))) == 0) {
                return false;
            }
        }
        return true;
    }

    /** MurmurHash2 as Hadoop has it: the last one to three bytes are signed, and taken highest first. */
    private static int murmur(BytesVector keys, int row, int seed) {
        byte[] data = keys.data();
        int position = keys.offsets()[row];
        int end = keys.offsets()[row + 1];
        int hash = seed ^ (end - position);
        for (; position + Integer.BYTES <= end; position += Integer.BYTES) {
            int word = LittleEndian.getInt(data, position) * MURMUR_MULTIPLIER;
            hash = (hash * MURMUR_MULTIPLIER) ^ ((word ^ (word >>> 24)) * MURMUR_MULTIPLIER);
        }
        if (position < end) {
            int tail = 0;
            for (; position < end; position++) {
                tail = (tail << Byte.SIZE) ^ data[position];
            }
            hash = (hash ^ tail) * MURMUR_MULTIPLIER;
        }
        hash = (hash ^ (hash >>> 13)) * MURMUR_MULTIPLIER;
        return hash ^ (hash >>> 15);
    }
}
