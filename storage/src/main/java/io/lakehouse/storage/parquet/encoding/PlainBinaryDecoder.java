package io.lakehouse.storage.parquet.encoding;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ByteStrings;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;

/** PLAIN byte strings, each after its four-byte length. */
final class PlainBinaryDecoder implements ValueDecoder {
    private final ByteReader page;

    PlainBinaryDecoder(ByteReader page) {
        this.page = page;
    }

    @Override
    public Vector read(int count) {
        Damage.check(count <= page.remaining() / Integer.BYTES, "a page has too few strings");
        byte[] data = page.array();
        int start = page.position();
        int end = start + page.remaining();
        int[] offsets = new int[count + 1];
        int position = start;
        for (int i = 0; i < count; i++) {
            int length = lengthAt(data, position, end);
            position += Integer.BYTES + length;
            offsets[i + 1] = offsets[i] + length;
        }
        page.take(position - start);
        byte[] values = new byte[offsets[count]];
        for (int i = 0; i < count; i++) {
            int source = start + (i + 1) * Integer.BYTES + offsets[i];
            ByteStrings.append(data, source, values, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return new BytesVector(DataType.VARBINARY, count, offsets, values, null);
    }

    @Override
    public Vector readSelected(int count, int[] positions, int selected) {
        byte[] data = page.array();
        int position = page.position();
        int end = position + page.remaining();
        int[] starts = new int[selected];
        int[] offsets = new int[selected + 1];
        int passed = 0;
        for (int i = 0; i < selected; i++) {
            for (; passed < positions[i]; passed++) {
                position += Integer.BYTES + lengthAt(data, position, end);
            }
            int length = lengthAt(data, position, end);
            starts[i] = position + Integer.BYTES;
            offsets[i + 1] = offsets[i] + length;
            position += Integer.BYTES + length;
            passed++;
        }
        page.take(position - page.position());
        skip(count - passed);
        byte[] values = new byte[offsets[selected]];
        for (int i = 0; i < selected; i++) {
            ByteStrings.append(data, starts[i], values, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return new BytesVector(DataType.VARBINARY, selected, offsets, values, null);
    }

    @Override
    public void skip(int count) {
        byte[] data = page.array();
        int position = page.position();
        int end = position + page.remaining();
        for (int i = 0; i < count; i++) {
            position += Integer.BYTES + lengthAt(data, position, end);
        }
        page.take(position - page.position());
    }

    /** The slack after the page makes it safe to load the length before checking its place. */
    private static int lengthAt(byte[] data, int position, int end) {
        int length = LittleEndian.getInt(data, position);
        Damage.check(length >= 0 && length <= end - position - Integer.BYTES, "a string runs past its page");
        return length;
    }
}
