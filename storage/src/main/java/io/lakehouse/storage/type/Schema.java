package io.lakehouse.storage.type;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The columns of a table, a file or a result, in order. */
public final class Schema {
    /** So many columns and searches pay for an index. */
    private static final int INDEX_THRESHOLD = 32;

    private final List<Field> fields;
    private volatile @Nullable FieldIndex index;

    /** Threads may lose counts, which only delays the index. */
    private int searches;

    public Schema(List<Field> fields) {
        this.fields = List.copyOf(fields);
    }

    public List<Field> fields() {
        return fields;
    }

    public static Schema of(Field... fields) {
        return new Schema(List.of(fields));
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public List<DataType> types() {
        return fields.stream().map(Field::type).toList();
    }

    /** The position of the column that a user's name means, or -1; see {@link Names#indexOf}. */
    public int indexOf(String name) {
        FieldIndex known = index();
        int exact = known == null ? -1 : known.positionOf(name);
        return exact >= 0 ? exact : Names.indexOf(names(), name);
    }

    private @Nullable FieldIndex index() {
        if (index == null && fields.size() > INDEX_THRESHOLD && ++searches > INDEX_THRESHOLD) {
            index = new FieldIndex(fields);
        }
        return index;
    }

    /** The fields at every depth, parents first. */
    public List<Field> allFields() {
        List<Field> all = new ArrayList<>();
        for (Field field : fields) {
            all.add(field);
            all.addAll(new Schema(field.type().children()).allFields());
        }
        return all;
    }

    /** This schema with every field changed, at every depth, members before the fields that hold them. */
    public Schema mapFields(UnaryOperator<Field> change) {
        List<Field> changed = new ArrayList<>();
        for (Field field : fields) {
            Schema children = new Schema(field.type().children()).mapFields(change);
            changed.add(change.apply(field.withType(field.type().withChildren(children.fields()))));
        }
        return new Schema(changed);
    }

    /** The field with this id, at any depth. */
    public Optional<Field> findById(int id) {
        List<Field> path = pathTo(id);
        return path.isEmpty() ? Optional.empty() : Optional.of(path.get(path.size() - 1));
    }

    /** The fields from a top-level column down to the one with this id; empty if there is none. */
    public List<Field> pathTo(int id) {
        FieldIndex known = index();
        if (known != null) {
            return known.pathTo(id);
        }
        List<Field> path = new ArrayList<>();
        descend(fields, id, path);
        return path;
    }

    private static boolean descend(List<Field> siblings, int id, List<Field> path) {
        for (Field field : siblings) {
            path.add(field);
            if (field.id() == id || descend(field.type().children(), id, path)) {
                return true;
            }
            path.remove(path.size() - 1);
        }
        return false;
    }

    /** This schema with ids counted from 1. */
    public Schema withFreshIds() {
        return withFreshIds(new AtomicInteger()::incrementAndGet);
    }

    /** This schema with new ids at every depth; siblings are numbered before their children. */
    public Schema withFreshIds(IntSupplier nextId) {
        List<Field> numbered = new ArrayList<>();
        for (Field field : fields) {
            numbered.add(field.withId(nextId.getAsInt()));
        }
        for (int i = 0; i < numbered.size(); i++) {
            Field field = numbered.get(i);
            Schema children = new Schema(field.type().children()).withFreshIds(nextId);
            numbered.set(i, field.withType(field.type().withChildren(children.fields())));
        }
        return new Schema(numbered);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema schema && fields.equals(schema.fields);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
