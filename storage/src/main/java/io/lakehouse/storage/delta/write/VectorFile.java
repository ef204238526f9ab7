package io.lakehouse.storage.delta.write;

import io.lakehouse.storage.bitmap.DeletionVectors;
import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.delta.action.VectorDescriptor;
import io.lakehouse.storage.io.Locations;
import io.lakehouse.storage.io.OutputFile;
import io.lakehouse.storage.table.TablePlace;
import java.io.ByteArrayOutputStream;
import java.util.UUID;

/** The deletion vectors of one commit: a version byte, then one blob after another. */
final class VectorFile {
    private static final int FORMAT_VERSION = 1;

    private final TablePlace table;
    private final UUID id;
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();

    VectorFile(TablePlace table, UUID id) {
        this.table = table;
        this.id = id;
        content.write(FORMAT_VERSION);
    }

    VectorDescriptor add(PositionSet positions) {
        byte[] blob = DeletionVectors.encode(positions);
        int offset = content.size();
        content.writeBytes(blob);
        return VectorDescriptor.stored(id, offset, blob.length, positions.cardinality());
    }

    /** Returns the file's location. */
    String write() {
        try (OutputFile output =
                table.store().create(Locations.child(table.location(), VectorDescriptor.fileName(id)))) {
            output.write(content.toByteArray(), 0, content.size());
            output.finish();
            return output.location();
        }
    }
}
