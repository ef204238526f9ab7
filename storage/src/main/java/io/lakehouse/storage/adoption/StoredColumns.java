package io.lakehouse.storage.adoption;

import io.lakehouse.storage.file.FieldMatching;
import io.lakehouse.storage.file.StoredField;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The schema of some data files, and how it holds the columns of their table.
 *
 * @param holders by the id of a field of the table, the field of the files that holds it, if there is one
 */
public record StoredColumns(Schema schema, Map<Integer, Field> holders) {
    static StoredColumns of(Schema stored, Schema columns, FieldMatching matching) {
        Map<Integer, Field> holders = new HashMap<>();
        findMembers(columns.fields(), stored.fields(), matching, holders);
        return new StoredColumns(stored, Map.copyOf(holders));
    }

    public Optional<Field> holderOf(Field field) {
        return Optional.ofNullable(holders.get(field.id()));
    }

    public boolean hasIds() {
        return schema.allFields().stream().anyMatch(field -> field.id() != Field.NO_ID);
    }

    /** Whether it has a field that the table lacks. The format's own columns do not count. */
    boolean hasDroppedFields(List<Field> hiddenColumns) {
        List<Field> unused = new ArrayList<>(schema.allFields());
        holders.values().forEach(unused::remove);
        List<String> hiddenNames = hiddenColumns.stream().map(Field::name).toList();
        return unused.stream().anyMatch(field -> !hiddenNames.contains(field.name()));
    }

    private static void findMembers(
            List<Field> wanted, List<Field> stored, FieldMatching matching, Map<Integer, Field> holders) {
        List<Sibling> siblings = stored.stream()
                .map(field -> new Sibling(field.id(), field.name()))
                .toList();
        for (Field field : wanted) {
            int index = matching.indexOf(field, siblings);
            if (index >= 0) {
                hold(field, stored.get(index), matching, holders);
            }
        }
    }

    private static void hold(Field field, Field stored, FieldMatching matching, Map<Integer, Field> holders) {
        holders.put(field.id(), stored);
        List<Field> parts = field.type().children();
        if (field.type().kind() != stored.type().kind()) {
            return;
        }
        if (field.type().kind() == TypeKind.STRUCT) {
            findMembers(parts, stored.type().children(), matching, holders);
        } else {
            for (int i = 0; i < parts.size(); i++) {
                hold(parts.get(i), stored.type().children().get(i), matching, holders);
            }
        }
    }

    private record Sibling(int id, String name) implements StoredField {}
}
