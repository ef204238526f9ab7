package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one primitive column holds of a row group: the levels of its entries, and the values of those not null. */
final class LeafColumn {
    private final Field field;
    private final ParquetField stored;
    private final VectorBuilder values;
    private final ByteWriter repetitions = new ByteWriter(0);
    private final ByteWriter definitions = new ByteWriter(0);
    private int entryCount;
    private @Nullable DictionaryVector unified;

    LeafColumn(Field field, ParquetField stored, int expectedSize) {
        this.field = field;
        this.stored = stored;
        this.values = VectorBuilder.create(field.type(), expectedSize);
    }

    /** A whole top-level column without nulls, as {@link CodedValues#unify} gave it. */
    static LeafColumn ofUnified(Field field, ParquetField stored, DictionaryVector rows) {
        LeafColumn column = new LeafColumn(field, stored, 0);
        column.unified = rows;
        column.markDefined(rows.size());
        return column;
    }

    Field field() {
        return field;
    }

    ParquetField stored() {
        return stored;
    }

    int entryCount() {
        return entryCount;
    }

    Vector values() {
        return unified != null ? unified : values.build();
    }

    /** Adds rows of a top-level column, none of which is null. */
    void addDefined(Vector vector) {
        values.appendAll(vector);
        markDefined(vector.size());
    }

    private void markDefined(int count) {
        int start = definitions.extend(count);
        Arrays.fill(definitions.array(), start, definitions.size(), (byte)
                stored.levels().defined());
        entryCount += count;
    }

    void add(Entries entries, Vector vector) {
        int[] rows = new int[entries.count()];
        int valueCount = 0;
        for (int i = 0; i < entries.count(); i++) {
            if (entries.isLive(i)) {
                rows[valueCount++] = entries.rows()[i];
            }
        }
        if (stored.levels().repetition() > 0) {
            repetitions.write(entries.repetitions(), 0, entries.count());
        }
        definitions.write(entries.definitions(), 0, entries.count());
        if (valueCount > 0) {
            values.appendRows(vector, rows, valueCount);
        }
        entryCount += entries.count();
    }

    int repetition(int entry) {
        return repetitions.size() == 0 ? 0 : Byte.toUnsignedInt(repetitions.array()[entry]);
    }

    int definition(int entry) {
        return Byte.toUnsignedInt(definitions.array()[entry]);
    }
}
