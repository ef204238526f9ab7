package io.lakehouse.storage.type;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a part of a nested type.
 *
 * @param id unique at every depth within a table's schema and stable under renames; else {@link #NO_ID}
 * @param initialDefault the boxed value of this field in files written before it existed
 * @param writeDefault the boxed value that a write stores when it does not mention this field
 */
public record Field(
        int id,
        String name,
        DataType type,
        boolean nullable,
        @Nullable String comment,
        @Nullable Object initialDefault,
        @Nullable Object writeDefault) {
    public static final int NO_ID = -1;

    private static final Pattern BARE_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    /** A nullable field with no id. */
    public static Field of(String name, DataType type) {
        return of(NO_ID, name, type);
    }

    /** A nullable field. */
    public static Field of(int id, String name, DataType type) {
        return new Field(id, name, type, true, null, null, null);
    }

    public Field required() {
        return withNullable(false);
    }

    public Field withNullable(boolean newNullable) {
        return new Field(id, name, type, newNullable, comment, initialDefault, writeDefault);
    }

    public Field withId(int newId) {
        return new Field(newId, name, type, nullable, comment, initialDefault, writeDefault);
    }

    public Field withName(String newName) {
        return new Field(id, newName, type, nullable, comment, initialDefault, writeDefault);
    }

    /** Where the new type leaves out members of a struct, the defaults lose them too. */
    public Field withType(DataType newType) {
        return new Field(
                id,
                name,
                newType,
                nullable,
                comment,
                project(initialDefault, type, newType),
                project(writeDefault, type, newType));
    }

    private static @Nullable Object project(@Nullable Object value, DataType from, DataType to) {
        List<String> names = from.children().stream().map(Field::name).toList();
        if (!(value instanceof List<?> members)
                || from.kind() != TypeKind.STRUCT
                || !to.children().stream().allMatch(member -> names.contains(member.name()))) {
            return value;
        }
        List<@Nullable Object> kept = new ArrayList<>();
        for (Field member : to.children()) {
            int index = names.indexOf(member.name());
            kept.add(project(members.get(index), from.childType(index), member.type()));
        }
        return kept;
    }

    public Field withComment(@Nullable String newComment) {
        return new Field(id, name, type, nullable, newComment, initialDefault, writeDefault);
    }

    public Field withDefaults(@Nullable Object newInitialDefault, @Nullable Object newWriteDefault) {
        return new Field(id, name, type, nullable, comment, newInitialDefault, newWriteDefault);
    }

    /** Only the name and the {@linkplain DataType#plain() plain} type. */
    public Field plain() {
        return of(name, type.plain());
    }

    /** The name and type as they are written in SQL. */
    @Override
    public String toString() {
        String sqlName = BARE_NAME.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
        return sqlName + " " + type;
    }
}
