package io.lakehouse.storage.type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the fields of a wide schema in constant time. Where a name or id occurs twice, the first counts. */
final class FieldIndex {
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<Integer, List<Field>> paths = new HashMap<>();

    FieldIndex(List<Field> columns) {
        for (int i = 0; i < columns.size(); i++) {
            positions.putIfAbsent(columns.get(i).name(), i);
        }
        addPaths(columns, new ArrayList<>());
    }

    private void addPaths(List<Field> siblings, List<Field> path) {
        for (Field field : siblings) {
            path.add(field);
            paths.putIfAbsent(field.id(), List.copyOf(path));
            addPaths(field.type().children(), path);
            path.remove(path.size() - 1);
        }
    }

    /** The position of the column with exactly this name, or -1. */
    int positionOf(String name) {
        return positions.getOrDefault(name, -1);
    }

    List<Field> pathTo(int id) {
        return paths.getOrDefault(id, List.of());
    }
}
