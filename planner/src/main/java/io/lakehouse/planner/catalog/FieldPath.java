package io.lakehouse.planner.catalog;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A column, or a field within one, with the fields that lead to it. */
public record FieldPath(List<Field> fields) {
    public FieldPath {
        fields = List.copyOf(fields);
    }

    /** Follows names as a user typed them; {@code element}, {@code key} and {@code value} enter arrays and maps. */
    public static Optional<FieldPath> find(Schema schema, List<String> names) {
        List<Field> found = follow(schema, names);
        return found.size() == names.size() ? Optional.of(new FieldPath(found)) : Optional.empty();
    }

    /** As {@link #find}, with an error that suggests the nearest name. The owner is what the error calls the table. */
    public static FieldPath resolve(Schema schema, List<String> names, String owner) {
        List<Field> found = follow(schema, names);
        if (found.size() == names.size()) {
            return new FieldPath(found);
        }
        String missing = names.get(found.size());
        String problem =
                found.isEmpty() ? owner + " has no column" : "Column '" + new FieldPath(found) + "' has no field";
        Schema siblings = found.isEmpty() ? schema : members(found.get(found.size() - 1));
        throw new LakehouseException(
                ErrorCode.COLUMN_NOT_FOUND,
                problem + " '" + missing + "'." + Suggestions.didYouMean(missing, siblings.names()));
    }

    public static FieldPath of(Field column) {
        return new FieldPath(List.of(column));
    }

    /** Refuses a list of columns in which two names differ at most in case. */
    public static void requireDistinct(List<String> names) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : names) {
            if (!seen.add(name)) {
                throw new LakehouseException(
                        ErrorCode.INVALID_STATEMENT, "Column '" + name + "' is named more than once");
            }
        }
    }

    private static List<Field> follow(Schema schema, List<String> names) {
        List<Field> found = new ArrayList<>();
        Schema siblings = schema;
        for (String name : names) {
            int index = siblings.indexOf(name);
            if (index < 0) {
                break;
            }
            found.add(siblings.field(index));
            siblings = members(siblings.field(index));
        }
        return found;
    }

    private static Schema members(Field parent) {
        return new Schema(parent.type().children());
    }

    public FieldPath child(Field member) {
        return new FieldPath(Stream.concat(fields.stream(), Stream.of(member)).toList());
    }

    public Field field() {
        return fields.get(fields.size() - 1);
    }

    /** The names as they are stored. */
    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    @Override
    public String toString() {
        return String.join(".", names());
    }
}
