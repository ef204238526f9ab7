package io.lakehouse.storage.delta.scan;

import io.lakehouse.storage.bitmap.PositionSet;
import io.lakehouse.storage.delta.action.VectorDescriptor;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.Deletes;
import io.lakehouse.storage.table.TablePlace;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The deletion vector of one data file, read at most once. */
final class VectorDeletes implements Deletes {
    private final TablePlace table;
    private final String dataFile;
    private final VectorDescriptor vector;
    private @Nullable PositionSet positions;

    VectorDeletes(TablePlace table, String dataFile, VectorDescriptor vector) {
        this.table = table;
        this.dataFile = dataFile;
        this.vector = vector;
    }

    @Override
    public Set<String> identity() {
        return Set.of(vector.id());
    }

    @Override
    public OptionalLong exactCount() {
        return OptionalLong.of(vector.cardinality());
    }

    @Override
    public synchronized PositionSet positions() {
        if (positions == null) {
            try {
                positions = vector.read(table);
            } catch (LakehouseException e) {
                throw e.at("The deleted rows of " + dataFile);
            }
        }
        return positions;
    }
}
