package io.lakehouse.execution.evaluation;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Rows;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assembles one vector from values that were computed for disjoint sets of rows. */
final class Pieces {
    private final DataType type;
    private final int size;
    private final VectorBuilder values;
    private final int[] positions;
    private @Nullable Vector whole;

    Pieces(DataType type, int size) {
        this.type = type;
        this.size = size;
        this.values = VectorBuilder.create(type, 0);
        this.positions = new int[size];
    }

    /** Gives the ascending {@code rows} the values of {@code piece}, replacing any that they were given before. */
    void put(int[] rows, Vector piece) {
        int count = piece.size();
        if (count == size && values.size() == 0) {
            whole = piece;
            return;
        }
        if (whole != null) {
            Vector earlier = whole;
            whole = null;
            append(Rows.range(0, size), earlier);
        }
        append(rows, piece);
    }

    private void append(int[] rows, Vector piece) {
        int first = values.size();
        int step = piece instanceof ConstantVector ? 0 : 1;
        values.appendAll(piece instanceof ConstantVector constant ? constant.single() : piece);
        for (int i = 0; i < piece.size(); i++) {
            positions[rows[i]] = first + i * step;
        }
    }

    /** The result, once every row has a value. */
    Vector build() {
        if (whole != null) {
            return whole;
        }
        return size == 0 ? Vector.of(type, List.of()) : values.build().gather(positions, size);
    }
}
