package io.lakehouse.storage.iceberg.evolve;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.iceberg.metadata.Definitions;
import io.lakehouse.storage.iceberg.metadata.MetadataUpdate;
import io.lakehouse.storage.iceberg.metadata.TableMetadata;
import io.lakehouse.storage.iceberg.store.TableState;
import java.util.ArrayList;
import java.util.List;

/** The updates of one commit so far, and the table as they leave it. */
final class Draft {
    private final List<MetadataUpdate> updates = new ArrayList<>();
    private TableState table;

    Draft(TableState table) {
        this.table = table;
    }

    TableState table() {
        return table;
    }

    TableMetadata metadata() {
        return table.metadata();
    }

    Definitions definitions() {
        return metadata().definitions();
    }

    void add(MetadataUpdate update) {
        addAll(List.of(update));
    }

    void addAll(List<MetadataUpdate> more) {
        updates.addAll(more);
        table = table.with(more);
    }

    List<MetadataUpdate> updates() {
        return List.copyOf(updates);
    }

    /** Fails unless the table has the version of the format that brought a feature. */
    void requireVersion(int formatVersion, String feature) {
        if (metadata().formatVersion() < formatVersion) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    feature + " needs Iceberg format version " + formatVersion + ", but " + table.name()
                            + " has version " + metadata().formatVersion()
                            + "; set the table property 'format-version'");
        }
    }

    static LakehouseException invalid(String message) {
        return new LakehouseException(ErrorCode.INVALID_STATEMENT, message);
    }
}
