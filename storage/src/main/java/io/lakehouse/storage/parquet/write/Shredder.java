package io.lakehouse.storage.parquet.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.convert.StoredVariants;
import io.lakehouse.storage.parquet.schema.ParquetField;
import io.lakehouse.storage.parquet.schema.SchemaWriter;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Takes the vectors of one top-level column apart into its primitive columns. */
final class Shredder {
    private final int rowCount;
    private final Map<Integer, LeafColumn> leavesByColumn = new TreeMap<>();

    private Shredder(int rowCount) {
        this.rowCount = rowCount;
    }

    /** The column's primitives, in the file's order. */
    static List<LeafColumn> shred(Field field, ParquetField stored, List<Vector> vectors) {
        Optional<DictionaryVector> unified = CodedValues.unify(vectors);
        if (unified.isPresent()) {
            return List.of(LeafColumn.ofUnified(field, stored, unified.get()));
        }
        Shredder shredder = new Shredder(vectors.stream().mapToInt(Vector::size).sum());
        for (Vector vector : vectors) {
            if (stored.shape() == ParquetField.Shape.PRIMITIVE && vector.nullCount() == 0) {
                shredder.leaf(field, stored).addDefined(vector);
            } else {
                shredder.add(field, stored, vector, Entries.ofRows(vector.size()));
            }
        }
        return List.copyOf(shredder.leavesByColumn.values());
    }

    static LakehouseException nullInRequired(String column) {
        return new LakehouseException(
                ErrorCode.NOT_NULL_VIOLATION, "Column " + column + " is NOT NULL, but a value is null");
    }

    private LeafColumn leaf(Field field, ParquetField stored) {
        return leavesByColumn.computeIfAbsent(stored.column(), column -> new LeafColumn(field, stored, rowCount));
    }

    private void add(Field field, ParquetField stored, Vector vector, Entries outer) {
        if (!stored.nullable() && outer.hasNullIn(vector)) {
            throw nullInRequired(stored.dottedPath());
        }
        Entries entries = stored.nullable() ? outer.intoOptional(vector) : outer;
        List<Field> children = field.type().children();
        switch (stored.shape()) {
            case PRIMITIVE -> leaf(field, stored).add(entries, vector);
            case STRUCT ->
                addMembers(children, SchemaWriter.storedPositions(children), stored, vector.flatten(), entries);
            case VARIANT ->
                addMembers(
                        StoredVariants.UNSHREDDED.children(),
                        List.of(0, 1),
                        stored,
                        StoredVariants.split((BytesVector) vector.flatten()),
                        entries);
            case LIST, MAP -> {
                ListVector lists = (ListVector) vector.flatten();
                Entries elements = entries.intoElements(lists, stored.levels().repeated());
                if (stored.shape() == ParquetField.Shape.MAP) {
                    addMembers(children, List.of(0, 1), stored, lists.elements(), elements);
                } else {
                    add(children.get(0), stored.children().get(0), lists.elements(), elements);
                }
            }
        }
    }

    private void addMembers(
            List<Field> fields, List<Integer> positions, ParquetField stored, Vector struct, Entries entries) {
        for (int i = 0; i < positions.size(); i++) {
            int position = positions.get(i);
            add(
                    fields.get(position),
                    stored.children().get(i),
                    ((StructVector) struct).children().get(position),
                    entries);
        }
    }
}
