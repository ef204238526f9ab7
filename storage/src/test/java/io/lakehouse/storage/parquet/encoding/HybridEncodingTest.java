package io.lakehouse.storage.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.bytes.ByteReader;
import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.ReusableBuffer;
import io.lakehouse.storage.vector.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HybridEncodingTest {
    @Test
    void everyWidthRoundTripsFromEveryOffset() {
        Random random = new Random(1);
        for (int width = 1; width <= Integer.SIZE; width++) {
            int[] values = new int[500];
            for (int i = 0; i < values.length; i++) {
                values[i] = i > 200 && i < 290 ? values[200] : random.nextInt() >>> (Integer.SIZE - width);
            }
            ByteWriter encoded = new ByteWriter(0);
            HybridEncoder.encode(values, 0, values.length, width, encoded);
            int length = encoded.size();
            encoded.extend(ReusableBuffer.SLACK);

            for (int skipped = 0; skipped < 9; skipped++) {
                HybridDecoder decoder = new HybridDecoder(new ByteReader(encoded.array(), 0, length), width);
                int[] decoded = new int[values.length - skipped];
                decoder.skip(skipped);
                decoder.read(decoded, 0, decoded.length);
                assertThat(decoded).isEqualTo(Arrays.copyOfRange(values, skipped, values.length));
            }
        }
    }

    @Test
    void theFormatsExamplesOfBothBitOrders() {
        byte[] hybrid = Arrays.copyOf(
                new byte[] {3, (byte) 0b10001000, (byte) 0b11000110, (byte) 0b11111010}, 4 + ReusableBuffer.SLACK);
        byte[] legacy = {0b00000101, 0b00111001, 0b01110111};
        for (HybridDecoder decoder : List.of(
                new HybridDecoder(new ByteReader(hybrid, 0, 4), 3),
                HybridDecoder.ofLegacyLevels(new ByteReader(legacy), 3, 8))) {
            int[] decoded = new int[8];
            decoder.read(decoded, 0, 8);
            assertThat(decoded).isEqualTo(Rows.range(0, 8));
        }
    }
}
