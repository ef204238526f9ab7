package io.lakehouse.storage.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lakehouse.storage.file.DataFileFixture;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroReaderTest {
    private static boolean trapWasLoaded;

    @TempDir
    Path directory;

    /** A class that a file's schema names. */
    public static final class Trap {
        static {
            trapWasLoaded = true;
        }

        private Trap() {}
    }

    private Path write(String fields, byte[]... records) throws IOException {
        Schema schema =
                new Schema.Parser().parse("{\"type\": \"record\", \"name\": \"row\", \"fields\": [" + fields + "]}");
        Path path = directory.resolve("rows.avro");
        try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.create(schema, path.toFile());
            for (byte[] record : records) {
                writer.appendEncoded(ByteBuffer.wrap(record));
            }
        }
        return path;
    }

    @Test
    void classNamesInASchemaMeanNothing() throws IOException {
        String fields = """
                {"name": "text", "type": {"type": "string", "java-class": "io.lakehouse.storage.avro.AvroReaderTest$Trap"}}""";

        assertThat(DataFileFixture.read(write(fields, new byte[] {2, 'a'}))).containsExactly(List.of("a"));
        assertThat(trapWasLoaded).isFalse();
    }

    @Test
    void typesAndFormsThatIcebergDoesNotWrite() throws IOException {
        String fields = """
                {"name": "suit", "type": {"type": "enum", "name": "suit", "symbols": ["clubs", "hearts"]}},
                {"name": "at", "type": [{"type": "long", "logicalType": "timestamp-millis"}, "null"]},
                {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 4, "scale": 1}},
                {"name": "sized", "type": {"type": "array", "items": "int"}}""";
        // The array has a negative count, followed by its size in bytes.
        byte[] record = {2, 0, 6, 2, -5, 3, 4, 14, 16, 0};

        assertThat(DataFileFixture.read(write(fields, record)))
                .containsExactly(List.of("hearts", 3000L, new BigDecimal("-0.5"), List.of(7, 8)));
    }

    @Test
    void aRecursiveSchemaIsRefused() throws IOException {
        Path path = write("{\"name\": \"next\", \"type\": [\"null\", \"row\"]}");

        assertThatThrownBy(() -> DataFileFixture.read(path)).hasMessageContainingAll(path.toString(), "recursive");
    }
}
