package io.lakehouse.storage.bitmap;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * A deletion vector as Iceberg and Delta store it: the length of magic and bitmap, the magic, a portable 64-bit Roaring
 * bitmap, and a CRC-32 of magic and bitmap. The length and the checksum are big-endian.
 */
public final class DeletionVectors {
    private static final int MAGIC = 0xD1D33964;
    private static final int BITMAP_OFFSET = 2 * Integer.BYTES;
    private static final int FRAME_BYTES = 3 * Integer.BYTES;

    private DeletionVectors() {}

    public static byte[] encode(PositionSet positions) {
        byte[] bitmap = positions.serialize();
        ByteBuffer blob = ByteBuffer.allocate(FRAME_BYTES + bitmap.length);
        blob.putInt(Integer.BYTES + bitmap.length).putInt(MAGIC).put(bitmap);
        return blob.putInt(checksum(blob.array())).array();
    }

    /** The length is that of the whole blob. */
    public static PositionSet read(InputFile input, long offset, long length, long cardinality) {
        try {
            if (offset < 0 || length < FRAME_BYTES || length > Math.min(input.length() - offset, Integer.MAX_VALUE)) {
                throw corrupt("it lies outside the file");
            }
            byte[] blob = new byte[(int) length];
            input.readFully(offset, blob, 0, blob.length);
            return decode(blob, cardinality);
        } catch (LakehouseException e) {
            throw e.at("The deletion vector at offset " + offset + " of " + input.location());
        }
    }

    private static PositionSet decode(byte[] blob, long cardinality) {
        ByteBuffer buffer = ByteBuffer.wrap(blob);
        int bitmapLength = blob.length - FRAME_BYTES;
        if (buffer.getInt() != Integer.BYTES + bitmapLength || buffer.getInt() != MAGIC) {
            throw corrupt("its length or magic bytes are wrong");
        }
        if (buffer.getInt(blob.length - Integer.BYTES) != checksum(blob)) {
            throw corrupt("its checksum is wrong");
        }
        PositionSet positions = PositionSet.deserialize(blob, BITMAP_OFFSET, bitmapLength);
        if (positions.cardinality() != cardinality) {
            throw corrupt("it deletes " + positions.cardinality() + " rows but the table says " + cardinality);
        }
        return positions;
    }

    private static int checksum(byte[] blob) {
        CRC32 checksum = new CRC32();
        checksum.update(blob, Integer.BYTES, blob.length - 2 * Integer.BYTES);
        return (int) checksum.getValue();
    }

    private static LakehouseException corrupt(String problem) {
        return new LakehouseException(ErrorCode.CORRUPT_DATA, problem);
    }
}
