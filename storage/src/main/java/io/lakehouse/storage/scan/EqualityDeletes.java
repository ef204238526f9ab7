package io.lakehouse.storage.scan;

import io.lakehouse.storage.key.KeyEncoder;
import io.lakehouse.storage.key.KeyTable;
import io.lakehouse.storage.snapshot.RowFilter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import java.util.stream.Stream;

/** Hides the rows whose key is in a set; null equals null. Immutable, so it may be cached and shared by files. */
public final class EqualityDeletes implements RowFilter {
    private final List<Field> columns;
    private final KeyTable keys = new KeyTable();

    /**
     * Reads the deleted keys to their end, and leaves the reader open.
     *
     * @param columns the key, as top-level columns whose structs hold only its members; they may since have been
     *     dropped from the table
     * @param deleted batches of those columns, with the same types
     */
    public EqualityDeletes(List<Field> columns, BatchReader deleted) {
        this.columns = List.copyOf(columns);
        for (Batch batch = deleted.next(); batch != null; batch = deleted.next()) {
            BytesVector encoded = KeyEncoder.EXACT.encode(leaves(batch));
            for (int row = 0; row < batch.size(); row++) {
                keys.add(encoded, row);
            }
        }
    }

    /** Structs are taken apart, because a null struct equals one whose members are all null. */
    private static Batch leaves(Batch batch) {
        return new Batch(
                batch.columns().stream().flatMap(EqualityDeletes::leaves).toList(), batch.size());
    }

    private static Stream<Vector> leaves(Vector column) {
        if (column.type().kind() != TypeKind.STRUCT) {
            return Stream.of(column);
        }
        return ((StructVector) column.flatten())
                .children().stream().flatMap(member -> leaves(member.masked(column.validity())));
    }

    public long retainedBytes() {
        return keys.retainedBytes();
    }

    @Override
    public List<Field> columns() {
        return columns;
    }

    @Override
    public Selector newSelector() {
        return (batch, rows, count, selected) -> {
            BytesVector encoded =
                    KeyEncoder.EXACT.encode(leaves(count == batch.size() ? batch : batch.gather(rows, count)));
            int passed = 0;
            for (int i = 0; i < count; i++) {
                selected[passed] = rows[i];
                passed += keys.find(encoded, i) < 0 ? 1 : 0;
            }
            return passed;
        };
    }
}
