package io.lakehouse.storage.write;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Enforces NOT NULL on new rows, at every depth. */
public final class RequiredFields {
    private RequiredFields() {}

    public static void check(String table, Schema schema, Batch rows) {
        for (int i = 0; i < schema.size(); i++) {
            check(table, schema.field(i).name(), schema.field(i), rows.column(i), null);
        }
    }

    /** Only the rows set in {@code present} count, or all if it is null: the others lie under a null or in no list. */
    private static void check(String table, String path, Field field, Vector vector, long @Nullable [] present) {
        long[] valid = Bits.and(present, vector.validity(), vector.size());
        if (!field.nullable() && count(valid, vector.size()) < count(present, vector.size())) {
            throw new LakehouseException(
                    ErrorCode.NOT_NULL_VIOLATION, "Column '" + path + "' of " + table + " cannot be NULL");
        }
        List<Field> children = field.type().children();
        if (children.stream().noneMatch(RequiredFields::requiresAnything)) {
            return;
        }
        Vector container = vector.flatten();
        if (container instanceof ListVector lists) {
            valid = elementsInUse(lists, valid);
            container = lists.elements();
        }
        List<Vector> parts =
                field.type().kind() == TypeKind.ARRAY ? List.of(container) : ((StructVector) container).children();
        for (int i = 0; i < children.size(); i++) {
            Vector part = parts.get(i).slice(0, container.size());
            check(table, path + "." + children.get(i).name(), children.get(i), part, valid);
        }
    }

    private static boolean requiresAnything(Field field) {
        return !field.nullable() || field.type().children().stream().anyMatch(RequiredFields::requiresAnything);
    }

    private static int count(long @Nullable [] bits, int size) {
        return bits == null ? size : Bits.count(bits, size);
    }

    private static long[] elementsInUse(ListVector lists, long @Nullable [] valid) {
        long[] inUse = Bits.allClear(lists.elements().size());
        for (int row = 0; row < lists.size(); row++) {
            if (valid == null || Bits.get(valid, row)) {
                for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                    Bits.set(inUse, element);
                }
            }
        }
        return inUse;
    }
}
