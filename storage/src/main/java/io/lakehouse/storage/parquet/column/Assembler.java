package io.lakehouse.storage.parquet.column;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.file.convert.StoredVariants;
import io.lakehouse.storage.parquet.schema.Levels;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds one field's vector from what the leaves below it have just read. Any leaf has all the levels it needs. */
sealed interface Assembler {
    /** The caller knows how many slots the field must have; columns that disagree are damaged. */
    Vector assemble(int slotCount);

    private static long @Nullable [] validity(LeafReader leaf, Levels levels, int slotCount) {
        LeafReader.Slots slots = leaf.slots(levels);
        checkCount(slots.count(), slotCount);
        return slots.validity();
    }

    private static void checkCount(int actual, int expected) {
        Damage.check(actual == expected, "the columns of a nested value disagree on its elements");
    }

    record Primitive(LeafReader leaf) implements Assembler {
        @Override
        public Vector assemble(int slotCount) {
            Vector values = leaf.takeValues();
            checkCount(values.size(), slotCount);
            return values;
        }
    }

    /** A leaf whose values are dropped, at any depth below the struct that needs its levels. */
    record LevelsOnly(LeafReader leaf) implements Assembler {
        @Override
        public Vector assemble(int slotCount) {
            return leaf.takeValues();
        }
    }

    /** A field that the file lacks. */
    record Absent(ColumnReader defaults) implements Assembler {
        @Override
        public Vector assemble(int slotCount) {
            return defaults.read(slotCount);
        }
    }

    /**
     * A struct, or the entry of a map.
     *
     * @param fields may go on past the type's own, with a leaf that is read only for its levels
     */
    record Struct(DataType type, Levels levels, LeafReader leaf, List<Assembler> fields) implements Assembler {
        @Override
        public Vector assemble(int slotCount) {
            long[] validity = validity(leaf, levels, slotCount);
            List<Vector> children =
                    fields.stream().map(field -> field.assemble(slotCount)).toList();
            return new StructVector(
                    type, slotCount, children.subList(0, type.children().size()), validity);
        }
    }

    /** A list or a map. */
    record Repeated(DataType type, Levels levels, Levels elementLevels, LeafReader leaf, Assembler element)
            implements Assembler {
        @Override
        public Vector assemble(int slotCount) {
            long[] validity = validity(leaf, levels, slotCount);
            int[] offsets = leaf.offsets(levels, elementLevels, slotCount);
            return new ListVector(type, slotCount, offsets, element.assemble(offsets[slotCount]), validity);
        }
    }

    /** A variant, from the struct of its stored fields. */
    record Variant(Assembler stored) implements Assembler {
        @Override
        public Vector assemble(int slotCount) {
            return StoredVariants.join((StructVector) stored.assemble(slotCount));
        }
    }
}
