package io.lakehouse.storage.hudi.config;

import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A field that a setting names, with dots between the steps into structs.
 *
 * @param members the position within each struct, from the column down
 */
public record FieldPath(Field column, List<Integer> members, Field leaf) {
    public static Optional<FieldPath> find(Schema schema, String name) {
        List<Field> fields = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        Schema level = schema;
        for (String step : name.split("\\.", -1)) {
            int position = level.indexOf(step);
            if (position < 0) {
                return Optional.empty();
            }
            Field field = level.field(position);
            fields.add(field);
            positions.add(position);
            level = new Schema(
                    field.type().kind() == TypeKind.STRUCT ? field.type().children() : List.of());
        }
        return Optional.of(new FieldPath(
                fields.get(0), List.copyOf(positions.subList(1, positions.size())), fields.get(fields.size() - 1)));
    }

    /** The field's values in a batch of these columns. */
    public Vector valuesIn(Batch batch, List<Field> columns) {
        List<Integer> path = new ArrayList<>(members);
        path.add(0, columns.indexOf(column));
        return batch.member(path);
    }
}
