package io.lakehouse.storage.table;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Applies ALTER TABLE's column changes to a schema. A format adds its own limits before or after. */
public final class SchemaChanges {
    private SchemaChanges() {}

    /** The changed schema. {@code nextId} gives ids that the table has never used. */
    public static Schema apply(Schema schema, TableChange.ColumnChange change, IntSupplier nextId) {
        if (change instanceof TableChange.AddColumn add) {
            return TableLimits.check(add(schema, add, nextId));
        }
        if (change instanceof TableChange.DropColumn drop) {
            return drop(schema, drop.path());
        }
        if (change instanceof TableChange.RenameColumn rename) {
            Field field = resolve(schema, rename.path());
            editMembers(schema, parentOf(rename.path()), members -> {
                members.remove(field);
                checkFree(members, rename.name());
            });
            return replace(schema, field.withName(rename.name()));
        }
        if (change instanceof TableChange.MoveColumn move) {
            Field field = resolve(schema, move.path());
            return editMembers(schema, parentOf(move.path()), members -> {
                members.remove(field);
                members.add(indexFor(members, move.position()), field);
            });
        }
        return replace(schema, changeField(schema, change));
    }

    /** The field that a path of typed names means; fails with {@code COLUMN_NOT_FOUND}. */
    public static Field resolve(Schema schema, List<String> path) {
        if (path.isEmpty()) {
            return Field.of("", DataType.struct(schema.fields()));
        }
        String fullName = String.join(".", path);
        Field field = schema.field(indexOf(schema, path.get(0), fullName));
        for (String name : path.subList(1, path.size())) {
            Schema members = new Schema(field.type().children());
            field = members.field(indexOf(members, name, fullName));
        }
        return field;
    }

    /** Whether every value of one primitive type is also a value of the other, which stores it no less exactly. */
    public static boolean isWidening(DataType from, DataType to) {
        return switch (from.kind()) {
            case NULL -> !to.kind().isNested();
            case TINYINT -> to.kind().isInteger();
            case SMALLINT -> to.kind().isInteger() && to.kind() != TypeKind.TINYINT;
            case INTEGER -> to.kind() == TypeKind.BIGINT;
            case REAL -> to.kind() == TypeKind.DOUBLE;
            case DECIMAL ->
                to.kind() == TypeKind.DECIMAL && to.scale() == from.scale() && to.precision() >= from.precision();
            case DATE -> to.kind() == TypeKind.TIMESTAMP || to.kind() == TypeKind.TIMESTAMP_NANOS;
            default -> false;
        };
    }

    private static Schema add(Schema schema, TableChange.AddColumn add, IntSupplier nextId) {
        Field field = Schema.of(add.field()).withFreshIds(nextId).field(0);
        if (!field.nullable() && field.initialDefault() == null) {
            throw invalid("Cannot add the NOT NULL column '" + field.name() + "' without a DEFAULT for existing rows");
        }
        return editMembers(schema, add.parent(), members -> {
            checkFree(members, field.name());
            members.add(indexFor(members, add.position()), field);
        });
    }

    private static Schema drop(Schema schema, List<String> path) {
        Field field = resolve(schema, path);
        return editMembers(schema, parentOf(path), members -> {
            if (members.size() == 1) {
                throw invalid("Cannot drop '" + String.join(".", path) + "': it is the only column");
            }
            members.remove(field);
        });
    }

    private static Field changeField(Schema schema, TableChange.ColumnChange change) {
        if (change instanceof TableChange.SetColumnType set) {
            checkOutsideMapKey(schema, set.path());
            return widen(resolve(schema, set.path()), set.type());
        }
        if (change instanceof TableChange.SetColumnNullable set) {
            checkOutsideMapKey(schema, set.path());
            return resolve(schema, set.path()).withNullable(set.nullable());
        }
        if (change instanceof TableChange.SetColumnDefault set) {
            Field field = resolve(schema, set.path());
            return field.withDefaults(field.initialDefault(), set.value());
        }
        TableChange.SetColumnComment set = (TableChange.SetColumnComment) change;
        return resolve(schema, set.path()).withComment(set.comment());
    }

    private static Field widen(Field field, DataType type) {
        if (field.type().plain().equals(type.plain())) {
            return field;
        }
        if (!isWidening(field.type(), type)) {
            throw invalid("Cannot change column '" + field.name() + "' from " + field.type() + " to " + type
                    + ": only widening a single value without loss is allowed");
        }
        return field.withType(type)
                .withDefaults(
                        widen(field.initialDefault(), field.type(), type),
                        widen(field.writeDefault(), field.type(), type));
    }

    private static @Nullable Object widen(@Nullable Object value, DataType from, DataType to) {
        if (!(value instanceof Integer number) || to.layout() != Layout.LONG) {
            return value;
        }
        if (from.kind() != TypeKind.DATE) {
            return number.longValue();
        }
        TimeUnit unit = to.kind().isNanosecond() ? TimeUnit.NANOSECONDS : TimeUnit.MICROSECONDS;
        long widened = unit.convert(number, TimeUnit.DAYS);
        if (widened == Long.MIN_VALUE || widened == Long.MAX_VALUE) {
            throw invalid("The column's default is out of range for " + to);
        }
        return widened;
    }

    /** Lets the editor change a copy of the members of a struct, or with an empty path of the columns. */
    private static Schema editMembers(Schema schema, List<String> parentPath, Consumer<List<Field>> editor) {
        Field parent = resolve(schema, parentPath);
        if (parent.type().kind() != TypeKind.STRUCT) {
            throw invalid("Column '" + String.join(".", parentPath) + "' is not a ROW but " + parent.type());
        }
        checkOutsideMapKey(schema, parentPath);
        List<Field> members = new ArrayList<>(parent.type().children());
        editor.accept(members);
        return parentPath.isEmpty() ? new Schema(members) : replace(schema, parent.withType(DataType.struct(members)));
    }

    private static Schema replace(Schema schema, Field changed) {
        List<Field> fields = new ArrayList<>();
        for (Field field : schema.fields()) {
            List<Field> children =
                    replace(new Schema(field.type().children()), changed).fields();
            fields.add(
                    field.id() == changed.id()
                            ? changed
                            : field.withType(field.type().withChildren(children)));
        }
        return new Schema(fields);
    }

    private static void checkOutsideMapKey(Schema schema, List<String> path) {
        List<Field> fields = schema.pathTo(resolve(schema, path).id());
        for (int depth = 1; depth < fields.size(); depth++) {
            DataType container = fields.get(depth - 1).type();
            if (container.kind() == TypeKind.MAP && container.children().get(0).equals(fields.get(depth))) {
                throw invalid("Cannot change '" + String.join(".", path) + "': it belongs to the key of a map");
            }
        }
    }

    private static void checkFree(List<Field> members, String name) {
        if (members.stream().anyMatch(member -> member.name().equalsIgnoreCase(name))) {
            throw new LakehouseException(ErrorCode.ALREADY_EXISTS, "Column '" + name + "' already exists");
        }
    }

    private static int indexFor(List<Field> members, TableChange.Position position) {
        if (position instanceof TableChange.After after) {
            return indexOf(new Schema(members), after.sibling(), after.sibling()) + 1;
        }
        return position instanceof TableChange.First ? 0 : members.size();
    }

    private static int indexOf(Schema siblings, String name, String fullName) {
        int index = siblings.indexOf(name);
        if (index < 0) {
            throw new LakehouseException(
                    ErrorCode.COLUMN_NOT_FOUND,
                    "Column '" + fullName + "' not found." + Suggestions.didYouMean(name, siblings.names()));
        }
        return index;
    }

    private static List<String> parentOf(List<String> path) {
        return path.subList(0, path.size() - 1);
    }

    private static LakehouseException invalid(String message) {
        return new LakehouseException(ErrorCode.INVALID_STATEMENT, message);
    }
}
