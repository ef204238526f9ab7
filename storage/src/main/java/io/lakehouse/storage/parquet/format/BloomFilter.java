package io.lakehouse.storage.parquet.format;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.io.InputFile;
import java.util.Optional;
import org.apache.parquet.format.BloomFilterAlgorithm;
import org.apache.parquet.format.BloomFilterCompression;
import org.apache.parquet.format.BloomFilterHash;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.SplitBlockAlgorithm;
import org.apache.parquet.format.Uncompressed;
import org.apache.parquet.format.XxHash;

/** A split-block Bloom filter: a hash's upper half picks a block, and its lower half one bit in each of its words. */
public final class BloomFilter {
    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };
    private static final int BLOCK_BYTES = SALTS.length * Integer.BYTES;
    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_HEADER_BYTES = 256;

    /** For about one false positive in a hundred. */
    private static final double BITS_PER_VALUE = 10.5;

    private final byte[] blocks;

    private BloomFilter(byte[] blocks) {
        this.blocks = blocks;
    }

    public static BloomFilter sizedFor(int distinctValues) {
        int bytes = (int) Math.min(MAX_BYTES, Math.max(BLOCK_BYTES, distinctValues * BITS_PER_VALUE / Byte.SIZE));
        return new BloomFilter(new byte[Integer.highestOneBit(bytes - 1) << 1]);
    }

    /** The filter at this offset; empty if it is of a kind that we do not know, or too large to be worth reading. */
    public static Optional<BloomFilter> read(InputFile file, long offset) {
        Damage.check(offset > 0 && offset < file.length(), "a Bloom filter lies outside the file");
        byte[] start = new byte[(int) Math.min(MAX_HEADER_BYTES, file.length() - offset)];
        file.readFully(offset, start, 0, start.length);
        ByteReader input = new ByteReader(start);
        BloomFilterHeader header = Thrift.read(new BloomFilterHeader(), input);
        int length = header.getNumBytes();
        boolean known = header.getAlgorithm().isSetBLOCK()
                && header.getHash().isSetXXHASH()
                && header.getCompression().isSetUNCOMPRESSED();
        if (!known || length > MAX_BYTES) {
            return Optional.empty();
        }
        Damage.check(length > 0 && length % BLOCK_BYTES == 0, "a Bloom filter has an impossible size");
        byte[] blocks = new byte[length];
        file.readFully(offset + input.position(), blocks, 0, length);
        return Optional.of(new BloomFilter(blocks));
    }

    public void add(long hash) {
        int offset = blockOffset(hash);
        for (int salt : SALTS) {
            LittleEndian.putInt(blocks, offset, LittleEndian.getInt(blocks, offset) | bit(hash, salt));
            offset += Integer.BYTES;
        }
    }

    public boolean mightContain(long hash) {
        int offset = blockOffset(hash);
        for (int salt : SALTS) {
            if ((LittleEndian.getInt(blocks, offset) & bit(hash, salt)) == 0) {
                return false;
            }
            offset += Integer.BYTES;
        }
        return true;
    }

    /** The header and the blocks, as a file holds them. */
    public byte[] serialize() {
        ByteWriter output = new ByteWriter(MAX_HEADER_BYTES + blocks.length);
        BloomFilterHeader header = new BloomFilterHeader(
                blocks.length,
                BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
                BloomFilterHash.XXHASH(new XxHash()),
                BloomFilterCompression.UNCOMPRESSED(new Uncompressed()));
        Thrift.write(header, output);
        output.write(blocks);
        return output.toArray();
    }

    private int blockOffset(long hash) {
        return (int) (((hash >>> Integer.SIZE) * (blocks.length / BLOCK_BYTES)) >>> Integer.SIZE) * BLOCK_BYTES;
    }

    private static int bit(long hash, int salt) {
        return 1 << (((int) hash * salt) >>> 27);
    }
}
