package io.lakehouse.storage.iceberg.deletes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.bitmap.DeletionVectors;
import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.iceberg.location.OutputFiles;
import io.lakehouse.storage.iceberg.manifest.ContentFile;
import io.lakehouse.storage.iceberg.partition.Partition;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.snapshot.HiddenColumns;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes deletion vectors to one Puffin file: magic, the blobs, and a footer of magic, JSON that lists the blobs, its
 * little-endian length, four bytes of flags and the magic again.
 */
public final class PuffinWriter implements AutoCloseable {
    private static final byte[] MAGIC = "PFA1".getBytes(UTF_8);
    private static final int NOT_YET_KNOWN = -1;

    private final OutputFile output;
    private final List<Written> vectors = new ArrayList<>();

    private record Written(String dataFile, Partition partition, ContentFile.Blob blob, long cardinality) {}

    public PuffinWriter(OutputFiles files) {
        output = files.createData("-deletes.puffin");
    }

    public void add(String dataFile, Partition partition, PositionSet positions) {
        if (vectors.isEmpty()) {
            write(MAGIC);
        }
        byte[] blob = DeletionVectors.encode(positions);
        ContentFile.Blob place = new ContentFile.Blob(output.position(), blob.length);
        vectors.add(new Written(dataFile, partition, place, positions.cardinality()));
        write(blob);
    }

    /** Completes the file, which must have a vector, and describes each in the order of the calls to {@link #add}. */
    public List<ContentFile> finish() {
        ObjectNode footer = Json.object().set("blobs", Json.arrayOf(vectors, PuffinWriter::describe));
        footer.putObject("properties").put("created-by", "Lakehouse");
        byte[] payload = Json.toBytes(footer);
        ByteBuffer buffer = ByteBuffer.allocate(2 * MAGIC.length + payload.length + 2 * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        write(buffer.put(MAGIC)
                .put(payload)
                .putInt(payload.length)
                .putInt(0)
                .put(MAGIC)
                .array());
        long length = output.position();
        output.finish();
        return vectors.stream()
                .map(vector -> ContentFile.deletionVector(
                        output.location(),
                        length,
                        vector.blob(),
                        vector.cardinality(),
                        vector.dataFile(),
                        vector.partition()))
                .toList();
    }

    private static ObjectNode describe(Written vector) {
        ObjectNode json = Json.object()
                .put("type", "deletion-vector-v1")
                .put("snapshot-id", NOT_YET_KNOWN)
                .put("sequence-number", NOT_YET_KNOWN)
                .put("offset", vector.blob().offset())
                .put("length", vector.blob().length());
        json.putArray("fields").add(HiddenColumns.POSITION.id());
        json.putObject("properties")
                .put("referenced-data-file", vector.dataFile())
                .put("cardinality", Long.toString(vector.cardinality()));
        return json;
    }

    private void write(byte[] bytes) {
        output.write(bytes, 0, bytes.length);
    }

    @Override
    public void close() {
        output.close();
    }
}
