package io.lakehouse.storage.delta.action;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.bitmap.DeletionVectors;
import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.InputFile;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.table.TablePlace;
import io.lakehouse.storage.type.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.UUID;

/** Says where a data file's deletion vector is: in the log itself, or in a file named by a UUID or by a path. */
public record VectorDescriptor(JsonNode json) {
    /** The length before and the checksum after a stored vector, which {@code sizeInBytes} leaves out. */
    private static final int FRAME_BYTES = 2 * Integer.BYTES;

    private static final int MAGIC = 1681511377;
    private static final int UUID_CHARACTERS = 20;

    /** Describes a blob of {@link DeletionVectors} in the file that {@link #fileName} names. */
    public static VectorDescriptor stored(UUID file, int offset, int blobLength, long cardinality) {
        return new VectorDescriptor(Json.object()
                .put("storageType", "u")
                .put("pathOrInlineDv", Z85.encode(Bytes.of(file).array()))
                .put("offset", offset)
                .put("sizeInBytes", blobLength - FRAME_BYTES)
                .put("cardinality", cardinality));
    }

    public static String fileName(UUID file) {
        return "deletion_vector_" + file + ".bin";
    }

    public String id() {
        return storageType() + pathOrInline() + (json.hasNonNull("offset") ? "@" + Json.int32(json, "offset") : "");
    }

    public long cardinality() {
        return Json.int64(json, "cardinality");
    }

    /** Empty if the vector is inline. */
    public Optional<String> location(String tableDirectory) {
        return switch (storageType()) {
            case "i" -> Optional.empty();
            case "p" -> Optional.of(LogPaths.resolve(tableDirectory, pathOrInline()));
            case "u" -> Optional.of(Locations.child(tableDirectory, relativePath()));
            default ->
                throw new LakehouseException(
                        ErrorCode.UNSUPPORTED,
                        "Deletion vectors of the storage type '" + storageType() + "' cannot be read");
        };
    }

    public PositionSet read(TablePlace table) {
        int size = Json.int32(json, "sizeInBytes");
        Optional<String> location = location(table.location());
        if (location.isEmpty()) {
            return readInline(size);
        }
        // The name holds a UUID, so it is a version in itself.
        try (InputFile input = table.store().open(location.get(), location.get())) {
            return DeletionVectors.read(input, Json.int32(json, "offset", 0), (long) size + FRAME_BYTES, cardinality());
        }
    }

    private PositionSet readInline(int size) {
        byte[] bytes = Z85.decode(pathOrInline());
        if (size < Integer.BYTES
                || size > bytes.length
                || ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt() != MAGIC) {
            throw Json.corrupt("the length or magic bytes of an inline deletion vector are wrong");
        }
        PositionSet positions = PositionSet.deserialize(bytes, Integer.BYTES, size - Integer.BYTES);
        if (positions.cardinality() != cardinality()) {
            throw Json.corrupt("an inline deletion vector deletes " + positions.cardinality()
                    + " rows but the table says " + cardinality());
        }
        return positions;
    }

    private String relativePath() {
        String text = pathOrInline();
        int split = text.length() - UUID_CHARACTERS;
        if (split < 0) {
            throw Json.corrupt("'" + text + "' does not name a deletion vector");
        }
        String name = fileName(new Bytes(Z85.decode(text.substring(split))).toUuid());
        return split == 0 ? name : Locations.child(text.substring(0, split), name);
    }

    private String storageType() {
        return Json.text(json, "storageType");
    }

    private String pathOrInline() {
        return Json.text(json, "pathOrInlineDv");
    }
}
