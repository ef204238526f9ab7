package io.lakehouse.storage.changes;

import static java.util.stream.Collectors.toSet;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.file.convert.Promotions;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of one version in the columns of another. Renamed columns are followed, types are converted, and a
 * column that did not exist yet has its default. Versions with no column in common are on either side of a replacement
 * of the table, and their columns are matched by name.
 */
final class ColumnHistory {
    private final TablePart written;
    private final TablePart wanted;
    private final boolean byName;

    ColumnHistory(TablePart written, TablePart wanted) {
        this.written = written;
        this.wanted = wanted;
        Set<Object> known = written.snapshot().schema().fields().stream()
                .map(written.columnIdentity())
                .collect(toSet());
        byName = wanted.snapshot().schema().fields().stream()
                .map(wanted.columnIdentity())
                .noneMatch(known::contains);
    }

    /**
     * What to scan, and how to turn its batches into the columns asked for.
     *
     * @param stored columns of the version that wrote the rows
     */
    record Projection(List<Field> stored, UnaryOperator<Batch> convert) {}

    /** Gives the columns, and after them the hidden ones as they are. */
    Projection project(List<Field> columns, List<Field> hidden) {
        List<Field> siblings = written.snapshot().schema().fields();
        List<Field> stored = new ArrayList<>();
        for (Field column : columns) {
            int index = indexOf(column, siblings);
            if (index >= 0 && !stored.contains(siblings.get(index))) {
                stored.add(siblings.get(index));
            }
        }
        UnaryOperator<Batch> visible = members(stored, columns);
        int storedCount = stored.size();
        stored.addAll(hidden);
        return new Projection(stored, batch -> {
            List<Vector> vectors = new ArrayList<>(visible.apply(batch).columns());
            vectors.addAll(batch.columns().subList(storedCount, stored.size()));
            return new Batch(vectors, batch.size());
        });
    }

    private int indexOf(Field field, List<Field> siblings) {
        if (byName) {
            return new Schema(siblings).indexOf(field.name());
        }
        return siblings.stream()
                .map(written.columnIdentity())
                .toList()
                .indexOf(wanted.columnIdentity().apply(field));
    }

    private UnaryOperator<Batch> members(List<Field> from, List<Field> to) {
        List<Function<Batch, Vector>> members = new ArrayList<>();
        for (Field field : to) {
            int index = indexOf(field, from);
            if (index < 0) {
                members.add(batch -> ConstantVector.of(field.type(), field.initialDefault(), batch.size()));
            } else {
                Conversion conversion = conversion(field.name(), from.get(index).type(), field.type());
                members.add(batch -> conversion.apply(batch.column(index)));
            }
        }
        return batch ->
                new Batch(members.stream().map(member -> member.apply(batch)).toList(), batch.size());
    }

    private Conversion conversion(String name, DataType from, DataType to) {
        if (!from.kind().isNested() && from.equals(to)) {
            return Conversion.NONE;
        }
        if (from.kind() == TypeKind.NULL) {
            return vector -> ConstantVector.of(to, null, vector.size());
        }
        if (from.kind().isNested() && from.kind() == to.kind()) {
            return from.kind() == TypeKind.STRUCT ? structs(from, to) : lists(name, from, to);
        }
        boolean keepsMeaning = from.kind() == to.kind()
                || (from.kind().isNumeric() && to.kind().isNumeric())
                || (from.kind() == TypeKind.DATE && to.kind().isTimestamp());
        if (!keepsMeaning) {
            throw incompatible(name, from, to, null);
        }
        try {
            Conversion promotion = Promotions.between(from, to);
            return vector -> promotion.apply(vector.flatten());
        } catch (LakehouseException e) {
            throw incompatible(name, from, to, e);
        }
    }

    private Conversion structs(DataType from, DataType to) {
        UnaryOperator<Batch> members = members(from.children(), to.children());
        return vector -> {
            StructVector structs = (StructVector) vector.flatten();
            Batch converted = members.apply(new Batch(structs.children(), structs.size()));
            return new StructVector(to, structs.size(), converted.columns(), structs.validity());
        };
    }

    private Conversion lists(String name, DataType from, DataType to) {
        Conversion elements = from.kind() == TypeKind.MAP
                ? entries(name, from, to)
                : conversion(name, from.elementType(), to.elementType());
        return vector -> {
            ListVector lists = (ListVector) vector.flatten();
            return new ListVector(
                    to, lists.size(), lists.offsets(), elements.apply(lists.elements()), lists.validity());
        };
    }

    private Conversion entries(String name, DataType from, DataType to) {
        Conversion keys = conversion(name, from.childType(0), to.childType(0));
        Conversion values = conversion(name, from.childType(1), to.childType(1));
        return vector -> {
            List<Vector> parts = ((StructVector) vector).children();
            List<Vector> converted = List.of(keys.apply(parts.get(0)), values.apply(parts.get(1)));
            return new StructVector(to.elementType(), vector.size(), converted, vector.validity());
        };
    }

    private static LakehouseException incompatible(String name, DataType from, DataType to, @Nullable Throwable cause) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED,
                "'" + name + "' was " + from + " and is " + to + " where the range ends. Read the table as of the"
                        + " version that changed it, and its changes from the next",
                cause);
    }
}
