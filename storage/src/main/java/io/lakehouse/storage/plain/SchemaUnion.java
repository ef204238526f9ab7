package io.lakehouse.storage.plain;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.table.SchemaChanges;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Unites the schemas of files by name, so that no file's column is dropped or misread. */
final class SchemaUnion {
    private SchemaUnion() {}

    /** Fields in the order in which they first appear. One that either side lacks becomes nullable. */
    static List<Field> unite(List<Field> earlier, List<Field> later) {
        if (earlier.equals(later)) {
            return earlier;
        }
        List<Field> united = new ArrayList<>();
        earlier.forEach(field -> united.add(field.withNullable(true)));
        Schema known = new Schema(earlier);
        for (Field field : later) {
            int index = known.indexOf(field.name());
            if (index < 0) {
                united.add(field.withNullable(true));
            } else {
                united.set(index, unite(earlier.get(index), field));
            }
        }
        return united;
    }

    private static Field unite(Field earlier, Field later) {
        DataType left = earlier.type();
        DataType right = later.type();
        Field united = earlier.withNullable(earlier.nullable() || later.nullable());
        if (left.kind() == TypeKind.STRUCT && right.kind() == TypeKind.STRUCT) {
            return united.withType(DataType.struct(unite(left.children(), right.children())));
        }
        if (left.kind().isNested() && left.kind() == right.kind()) {
            return united.withType(left.withChildren(
                    IntStream.range(0, left.children().size())
                            .mapToObj(i -> unite(
                                    left.children().get(i), right.children().get(i)))
                            .toList()));
        }
        if (left.plain().equals(right.plain()) || SchemaChanges.isWidening(right, left)) {
            return united.withType(left.equals(right) ? left : left.plain());
        }
        if (SchemaChanges.isWidening(left, right)) {
            return united.withType(right);
        }
        throw new LakehouseException(
                ErrorCode.INVALID_ARGUMENT,
                "Column '" + later.name() + "' is " + right + " here, but " + left + " in an earlier file");
    }
}
