package io.lakehouse.storage.iceberg.avro;

import static io.lakehouse.storage.error.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lakehouse.storage.error.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableByteArrayInput;
import org.apache.avro.generic.GenericDatumReader;
import org.junit.jupiter.api.Test;

class AvroContainerWriterTest {
    private static final int MAX_BLOCK_BYTES = 1 << 20;
    private static final int LENGTH_BYTES = 3;

    /** The longest record follows as many bytes as a block can hold without being closed. */
    @Test
    void noRecordMakesABlockTooLargeToRead() throws IOException {
        AvroContainerWriter writer =
                new AvroContainerWriter(Schema.create(Schema.Type.BYTES), Map.of(), MAX_BLOCK_BYTES);
        int longest = MAX_BLOCK_BYTES - DataFileConstants.DEFAULT_SYNC_INTERVAL;
        writer.append(recordOf(DataFileConstants.DEFAULT_SYNC_INTERVAL - 1));
        assertFails(ErrorCode.LIMIT_EXCEEDED, "more than 1 MB", () -> writer.append(recordOf(longest + 1)));
        writer.append(recordOf(longest));

        List<Integer> blockSizes = new ArrayList<>();
        try (DataFileReader<Object> reader =
                new DataFileReader<>(new SeekableByteArrayInput(writer.finish()), new GenericDatumReader<>())) {
            while (reader.hasNext()) {
                blockSizes.add(reader.nextBlock().remaining());
            }
        }
        assertThat(blockSizes).containsExactly(MAX_BLOCK_BYTES - 1);
    }

    private static AvroOutput recordOf(int encodedBytes) {
        AvroOutput encoded = new AvroOutput();
        encoded.writeBytes(new byte[encodedBytes - LENGTH_BYTES]);
        return encoded;
    }
}
