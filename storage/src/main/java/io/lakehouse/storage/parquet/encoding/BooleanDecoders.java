package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.Vector;

/** The two encodings of booleans. */
final class BooleanDecoders {
    private BooleanDecoders() {}

    /** One bit a value. */
    static ValueDecoder plain(ByteReader page) {
        return new ValueDecoder() {
            private int index;

            @Override
            public Vector read(int count) {
                int first = index;
                skip(count);
                long[] bits = Bits.allClear(count);
                BitPacking.copyBits(page.array(), page.position(), first, bits, 0, count);
                return new BooleanVector(DataType.BOOLEAN, count, bits, null);
            }

            @Override
            public void skip(int count) {
                index += count;
                Damage.check(index <= (long) page.remaining() * Byte.SIZE, "a page has too few booleans");
            }
        };
    }

    /** The length in bytes, then hybrid runs. */
    static ValueDecoder runs(ByteReader page) {
        HybridDecoder runs = new HybridDecoder(page.slice(page.readInt()), 1);
        return new ValueDecoder() {
            @Override
            public Vector read(int count) {
                long[] bits = Bits.allClear(count);
                runs.readBits(bits, 0, count);
                return new BooleanVector(DataType.BOOLEAN, count, bits, null);
            }

            @Override
            public void skip(int count) {
                runs.skip(count);
            }
        };
    }
}
