package io.lakehouse.storage.file;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * How the fields of a table are found in a file. It applies to columns and to the fields of structs; the element of
 * a list and the key and value of a map are found by their place.
 */
public final class FieldMatching {
    private enum Mode {
        ID,
        NAME
    }

    private static final int MAX_UNINDEXED_COLUMNS = 128;

    private final Mode mode;
    private final Map<Integer, List<String>> namesById;

    private FieldMatching(Mode mode, Map<Integer, List<String>> namesById) {
        this.mode = mode;
        this.namesById = Map.copyOf(namesById);
    }

    /** By field id alone. */
    public static FieldMatching byId() {
        return byId(Map.of());
    }

    /** By field id; a stored field that has none is found by the names listed for each id, at any depth. */
    public static FieldMatching byId(Map<Integer, List<String>> namesById) {
        return new FieldMatching(Mode.ID, namesById);
    }

    /** By name: the exact one, else the only one that differs in case alone. Stored ids are ignored. */
    public static FieldMatching byName() {
        return byName(Map.of());
    }

    /** As {@link #byName()}, but a field whose id is listed goes by the first name listed for it. */
    public static FieldMatching byName(Map<Integer, List<String>> namesById) {
        return new FieldMatching(Mode.NAME, namesById);
    }

    /** The position among a file's sibling fields of the one that holds {@code wanted}, or -1. */
    public int indexOf(Field wanted, List<? extends StoredField> siblings) {
        if (mode == Mode.NAME) {
            return Names.indexOf(siblings.stream().map(StoredField::name).toList(), nameOf(wanted));
        }
        List<String> names = namesById.getOrDefault(wanted.id(), List.of());
        int mapped = -1;
        for (int i = 0; i < siblings.size(); i++) {
            StoredField sibling = siblings.get(i);
            if (sibling.id() != Field.NO_ID) {
                if (sibling.id() == wanted.id()) {
                    return i;
                }
            } else if (mapped < 0 && names.contains(sibling.name())) {
                mapped = i;
            }
        }
        return mapped;
    }

    /** Follows wanted fields from a column down; {@code members} gives a stored struct's fields, and none otherwise. */
    public <T extends StoredField> Optional<T> find(List<Field> path, List<T> columns, Function<T, List<T>> members) {
        T found = null;
        for (Field field : path) {
            List<T> siblings = found == null ? columns : members.apply(found);
            int index = indexOf(field, siblings);
            if (index < 0) {
                return Optional.empty();
            }
            found = siblings.get(index);
        }
        return Optional.ofNullable(found);
    }

    /**
     * Narrows a file's columns to those among which {@link #find} must look for a wanted one, so that reading every
     * column of a wide file is not quadratic.
     */
    public <T extends StoredField> Function<Field, List<T>> candidatesAmong(List<T> columns) {
        if (columns.size() <= MAX_UNINDEXED_COLUMNS) {
            return wanted -> columns;
        }
        Map<Object, T> index = new HashMap<>();
        for (T column : columns) {
            if (mode == Mode.NAME || column.id() != Field.NO_ID) {
                index.putIfAbsent(mode == Mode.NAME ? column.name() : column.id(), column);
            }
        }
        return wanted -> {
            T exact = index.get(mode == Mode.NAME ? nameOf(wanted) : wanted.id());
            return exact == null ? columns : List.of(exact);
        };
    }

    private String nameOf(Field wanted) {
        return namesById.getOrDefault(wanted.id(), List.of(wanted.name())).get(0);
    }

    /** Refuses a file in which no column could be found, since it would read as rows of nulls. */
    public void checkApplies(List<? extends StoredField> columns) {
        boolean withoutIds = !columns.isEmpty() && columns.stream().allMatch(column -> column.id() == Field.NO_ID);
        if (mode == Mode.ID && namesById.isEmpty() && withoutIds) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED, "its columns have no field ids, and the table has no name mapping");
        }
    }
}
