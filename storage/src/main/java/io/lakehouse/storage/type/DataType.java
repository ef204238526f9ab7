package io.lakehouse.storage.type;

import static java.util.stream.Collectors.joining;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column or value.
 *
 * <p>The nested types of a table carry their fields' ids, nullability and defaults, and {@code equals} compares
 * those too. Above the scan none of that matters: compare types there by their {@link #plain()} form.
 *
 * @param precision a decimal's digits, or the length of a fixed-length binary; otherwise 0
 * @param children an array's element, a map's key and value, or a struct's fields
 */
public record DataType(TypeKind kind, int precision, int scale, List<Field> children) {
    public static final int MAX_PRECISION = 38;

    /** Decimals of up to this many digits are held in a {@code long}. */
    public static final int MAX_SHORT_PRECISION = 18;

    /** How many arrays, maps and rows may lie around a value. Every file format can store this many. */
    public static final int MAX_DEPTH = 120;

    private static final int MAX_MEMBERS = 1_000_000;

    public static final DataType NULL = of(TypeKind.NULL);
    public static final DataType BOOLEAN = of(TypeKind.BOOLEAN);
    public static final DataType TINYINT = of(TypeKind.TINYINT);
    public static final DataType SMALLINT = of(TypeKind.SMALLINT);
    public static final DataType INTEGER = of(TypeKind.INTEGER);
    public static final DataType BIGINT = of(TypeKind.BIGINT);
    public static final DataType REAL = of(TypeKind.REAL);
    public static final DataType DOUBLE = of(TypeKind.DOUBLE);
    public static final DataType VARCHAR = of(TypeKind.VARCHAR);
    public static final DataType VARBINARY = of(TypeKind.VARBINARY);
    public static final DataType UUID = of(TypeKind.UUID);
    public static final DataType VARIANT = of(TypeKind.VARIANT);
    public static final DataType DATE = of(TypeKind.DATE);
    public static final DataType TIME = of(TypeKind.TIME);
    public static final DataType TIMESTAMP = of(TypeKind.TIMESTAMP);
    public static final DataType TIMESTAMP_NANOS = of(TypeKind.TIMESTAMP_NANOS);
    public static final DataType TIMESTAMP_TZ = of(TypeKind.TIMESTAMP_TZ);
    public static final DataType TIMESTAMP_TZ_NANOS = of(TypeKind.TIMESTAMP_TZ_NANOS);
    public static final DataType INTERVAL_YEAR_MONTH = of(TypeKind.INTERVAL_YEAR_MONTH);
    public static final DataType INTERVAL_DAY_TIME = of(TypeKind.INTERVAL_DAY_TIME);

    public DataType {
        children = List.copyOf(children);
        countMembers(children, 1);
    }

    /** The members at every depth. A type that holds another twice doubles them, so they are bounded too. */
    private static int countMembers(List<Field> fields, int depth) {
        if (depth > MAX_DEPTH && !fields.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED, "A type is nested more than " + MAX_DEPTH + " levels deep");
        }
        int count = fields.size();
        for (int i = 0; i < fields.size(); i++) {
            count += countMembers(fields.get(i).type().children(), depth + 1);
            if (count > MAX_MEMBERS) {
                throw new LakehouseException(
                        ErrorCode.LIMIT_EXCEEDED, "A type has more than " + MAX_MEMBERS + " members");
            }
        }
        return count;
    }

    /** The type of a kind that has no parameters. */
    public static DataType of(TypeKind kind) {
        if (kind == TypeKind.DECIMAL || kind.isNested()) {
            throw new IllegalArgumentException(kind + " needs parameters");
        }
        return new DataType(kind, 0, 0, List.of());
    }

    public static DataType decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "DECIMAL(" + precision + ", " + scale
                            + ") is not supported: the precision must be 1 to 38 and the scale 0 to the precision");
        }
        return new DataType(TypeKind.DECIMAL, precision, scale, List.of());
    }

    /** VARBINARY that files store with a fixed length. */
    public static DataType fixedBinary(int length) {
        return new DataType(TypeKind.VARBINARY, length, 0, List.of());
    }

    public static DataType array(DataType element) {
        return array(Field.of("element", element));
    }

    public static DataType array(Field element) {
        return new DataType(TypeKind.ARRAY, 0, 0, List.of(element));
    }

    public static DataType map(DataType key, DataType value) {
        return map(Field.of("key", key).required(), Field.of("value", value));
    }

    public static DataType map(Field key, Field value) {
        return new DataType(TypeKind.MAP, 0, 0, List.of(key, value));
    }

    public static DataType struct(List<Field> fields) {
        return new DataType(TypeKind.STRUCT, 0, 0, fields);
    }

    public Layout layout() {
        return kind == TypeKind.DECIMAL && precision > MAX_SHORT_PRECISION ? Layout.WIDE_DECIMAL : kind.layout();
    }

    public DataType childType(int index) {
        return children.get(index).type();
    }

    /** What the list layout holds: an array's element type, or for a map a struct of its key and value. */
    public DataType elementType() {
        return kind == TypeKind.MAP ? struct(children) : childType(0);
    }

    public DataType withChildren(List<Field> newChildren) {
        return new DataType(kind, precision, scale, newChildren);
    }

    /** This type as SQL sees it: no field ids, NOT NULL, comments, defaults or fixed lengths at any depth. */
    public DataType plain() {
        if (kind.isNested() && isPlain()) {
            return this;
        }
        return switch (kind) {
            case ARRAY -> array(childType(0).plain());
            case MAP -> map(childType(0).plain(), childType(1).plain());
            case STRUCT -> struct(children.stream().map(Field::plain).toList());
            case VARBINARY -> VARBINARY;
            default -> this;
        };
    }

    /** Asked first, since building a type counts its members again at each level. */
    private boolean isPlain() {
        for (int i = 0; i < children.size(); i++) {
            Field child = children.get(i);
            Field bare = switch (kind) {
                case ARRAY -> Field.of("element", child.type());
                case MAP -> i == 0 ? Field.of("key", child.type()).required() : Field.of("value", child.type());
                default -> Field.of(child.name(), child.type());
            };
            if (!child.equals(bare) || !child.type().isPlain()) {
                return false;
            }
        }
        return kind != TypeKind.VARBINARY || precision == 0;
    }

    /** Written out, since it is called very often, mostly on the same object, and recurses. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof DataType type
                        && kind == type.kind
                        && precision == type.precision
                        && scale == type.scale
                        && children.equals(type.children));
    }

    @Override
    public int hashCode() {
        return 31 * (31 * (31 * kind.hashCode() + precision) + scale) + (children.isEmpty() ? 0 : children.hashCode());
    }

    /** How many arrays, maps and rows lie around its deepest value. */
    public int depth() {
        int depth = 0;
        for (Field child : children) {
            depth = Math.max(depth, 1 + child.type().depth());
        }
        return depth;
    }

    /** The type as it is written in SQL. */
    @Override
    public String toString() {
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + ", " + scale + ")";
            case ARRAY -> "ARRAY<" + childType(0) + ">";
            case MAP -> "MAP<" + childType(0) + ", " + childType(1) + ">";
            case STRUCT -> children.stream().map(Field::toString).collect(joining(", ", "ROW(", ")"));
            default -> kind.sqlName();
        };
    }
}
