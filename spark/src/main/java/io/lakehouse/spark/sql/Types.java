package io.lakehouse.spark.sql;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlNode;

/** Spark's names for our types. */
final class Types {
    private Types() {}

    /** Refuses a type that Spark lacks. */
    static SqlNode name(DataType type) {
        return switch (type.kind()) {
            case NULL -> Syntax.form("VOID");
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DOUBLE, DATE ->
                Syntax.form(type.kind().name());
            case REAL -> Syntax.form("FLOAT");
            case DECIMAL -> Syntax.form("DECIMAL(" + type.precision() + ", " + type.scale() + ")");
            case VARCHAR -> Syntax.form("STRING");
            case VARBINARY -> Syntax.form("BINARY");
            case TIMESTAMP -> Syntax.form("TIMESTAMP_NTZ");
            case TIMESTAMP_TZ -> Syntax.form("TIMESTAMP_LTZ");
            case ARRAY -> Syntax.form("ARRAY<? >", name(type.childType(0)));
            case MAP -> Syntax.form("MAP<?, ? >", name(type.childType(0)), name(type.childType(1)));
            case STRUCT ->
                Syntax.form(
                        "STRUCT<? >",
                        Syntax.joined(
                                ",", type.children().stream().map(Types::member).toList()));
            default -> throw Refusal.of("a value of type " + type);
        };
    }

    private static SqlNode member(Field field) {
        return Syntax.form("?: ?", Syntax.name(field.name()), name(field.type()));
    }

    /**
     * A value that is read from a table. A cast rids text of the padding and collation that Spark would compare it
     * with.
     */
    static SqlNode stored(SqlNode value, DataType type) {
        return type.kind() == TypeKind.VARCHAR ? Syntax.cast(value, type) : value;
    }

    /** Whether the type, or a part of it, is of a kind that passes the test. */
    static boolean has(DataType type, Predicate<TypeKind> test) {
        return test.test(type.kind()) || type.children().stream().anyMatch(child -> has(child.type(), test));
    }

    /** Spark takes a null inside a nested value for a value like any other, so only flat values are compared. */
    static void requireComparable(DataType type) {
        if (type.kind().isNested()) {
            throw Refusal.of("comparing, grouping or sorting values of type " + type);
        }
        SqlNode unused = name(type);
    }
}
