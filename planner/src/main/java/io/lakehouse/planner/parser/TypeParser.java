package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Nesting;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.Suggestions;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The names of types, in the spellings of the standard, PostgreSQL, Trino and Spark. */
final class TypeParser {
    private static final int MICROSECOND_DIGITS = 6;
    private static final int NANOSECOND_DIGITS = 9;
    private static final int REAL_BITS = 24;
    private static final int DEFAULT_DECIMAL_SCALE = 9;
    private static final Map<String, DataType> SIMPLE_TYPES = simpleTypes();

    private final Cursor cursor;
    private final Nesting nesting;

    TypeParser(Cursor cursor, Nesting nesting) {
        this.nesting = nesting;
        this.cursor = cursor;
    }

    DataType type() {
        nesting.enter(cursor.peek().position());
        DataType type = baseType();
        int dimensions = 0;
        while (cursor.skip("[", "]") || cursor.skip("ARRAY")) {
            nesting.enter(cursor.peek().position());
            dimensions++;
            type = DataType.array(type);
        }
        for (int level = 0; level <= dimensions; level++) {
            nesting.leave();
        }
        return type;
    }

    /** The type of a JDBC escape's CONVERT, whose name may start with {@code SQL_}. */
    DataType jdbcType() {
        String name = cursor.peek().spelling;
        if (!name.startsWith("SQL_")) {
            return type();
        }
        Lexeme token = cursor.next();
        // JDBC's FLOAT has double precision.
        return name.equals("SQL_FLOAT") ? DataType.DOUBLE : named(name.substring("SQL_".length()), token);
    }

    /** The type of a literal that starts with this word, which has been consumed. */
    DataType startingWith(Lexeme first) {
        return named(first.spelling, first);
    }

    private DataType baseType() {
        if (!cursor.peek().word) {
            throw cursor.expected("a type");
        }
        return startingWith(cursor.next());
    }

    private DataType named(String name, Lexeme token) {
        return switch (name) {
            case "DECIMAL", "NUMERIC", "DEC" -> decimal(token);
            case "FLOAT" -> size(0) > REAL_BITS ? DataType.DOUBLE : DataType.REAL;
            case "DOUBLE" -> {
                cursor.skip("PRECISION");
                yield DataType.DOUBLE;
            }
            case "BIT" -> {
                if (size(1) != 1) {
                    throw token.unsupported("BIT with more than one bit");
                }
                yield DataType.BOOLEAN;
            }
            case "TIME" -> {
                fractionDigits(token);
                if (zoned()) {
                    throw token.unsupported("TIME WITH TIME ZONE");
                }
                yield DataType.TIME;
            }
            case "TIMESTAMP", "DATETIME", "TIMESTAMP_NTZ" -> timestamp(fractionDigits(token), zoned());
            case "TIMESTAMPTZ", "TIMESTAMP_LTZ" -> timestamp(fractionDigits(token), true);
            case "INTERVAL" -> interval();
            case "ARRAY", "MAP", "ROW", "STRUCT" -> nested(name);
            default -> simple(name, token);
        };
    }

    private DataType simple(String name, Lexeme token) {
        DataType type = SIMPLE_TYPES.get(name);
        if (type == null) {
            List<String> known = new ArrayList<>(SIMPLE_TYPES.keySet());
            known.addAll(List.of("DECIMAL", "DOUBLE", "FLOAT", "TIME", "TIMESTAMP", "TIMESTAMPTZ", "ARRAY", "STRUCT"));
            throw token.error("There is no type '" + token.image + "'." + Suggestions.didYouMean(name, known));
        }
        if (type.equals(DataType.VARCHAR) || type.equals(DataType.VARBINARY)) {
            cursor.skip("VARYING");
            size(0);
        }
        return type;
    }

    private DataType decimal(Lexeme token) {
        if (!cursor.skip("(")) {
            return DataType.decimal(DataType.MAX_PRECISION, DEFAULT_DECIMAL_SCALE);
        }
        int precision = cursor.count();
        int scale = cursor.accept(",") ? cursor.count() : 0;
        cursor.expect(")");
        return Places.at(token.position(), () -> DataType.decimal(precision, scale));
    }

    private int size(int fallback) {
        if (!cursor.skip("(")) {
            return fallback;
        }
        int size = cursor.count();
        cursor.expect(")");
        return size;
    }

    private int fractionDigits(Lexeme token) {
        int digits = size(MICROSECOND_DIGITS);
        if (digits > NANOSECOND_DIGITS) {
            throw token.unsupported("A precision finer than nanoseconds");
        }
        return digits;
    }

    private boolean zoned() {
        return !cursor.skip("WITHOUT", "TIME", "ZONE")
                && (cursor.skip("WITH", "TIME", "ZONE") || cursor.skip("WITH", "LOCAL", "TIME", "ZONE"));
    }

    static DataType timestamp(int fractionDigits, boolean zoned) {
        if (fractionDigits > MICROSECOND_DIGITS) {
            return zoned ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_NANOS;
        }
        return zoned ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP;
    }

    private DataType interval() {
        IntervalUnit unit = IntervalUnit.named(cursor.peek().spelling);
        if (unit == null) {
            return DataType.INTERVAL_DAY_TIME;
        }
        cursor.next();
        if (cursor.at("TO") && IntervalUnit.named(cursor.peek(1).spelling) != null) {
            cursor.next();
            cursor.next();
        }
        return unit.type();
    }

    private DataType nested(String name) {
        String close = cursor.accept("<") ? ">" : ")";
        if (close.equals(")")) {
            cursor.expect("(");
        }
        DataType type;
        if (name.equals("ARRAY")) {
            type = DataType.array(member("element"));
        } else if (name.equals("MAP")) {
            Field key = member("key").required();
            cursor.expect(",");
            type = DataType.map(key, member("value"));
        } else {
            Set<String> names = new HashSet<>();
            type = DataType.struct(cursor.commaSeparated(() -> field(names)));
        }
        cursor.expect(close);
        return type;
    }

    private Field field(Set<String> names) {
        Lexeme token = cursor.peek();
        String name = cursor.anyName();
        if (!names.add(name)) {
            throw token.error("The field '" + name + "' is declared twice.");
        }
        cursor.skip(":");
        Field field = member(name);
        return cursor.skip("COMMENT") ? field.withComment(cursor.string()) : field;
    }

    private Field member(String name) {
        Field field = Field.of(name, type());
        if (cursor.skip("NOT", "NULL")) {
            return field.required();
        }
        cursor.skip("NULL");
        return field;
    }

    private static Map<String, DataType> simpleTypes() {
        Map<String, DataType> types = new LinkedHashMap<>();
        name(types, DataType.BOOLEAN, "BOOLEAN", "BOOL");
        name(types, DataType.TINYINT, "TINYINT", "BYTE");
        name(types, DataType.SMALLINT, "SMALLINT", "SHORT", "INT2");
        name(types, DataType.INTEGER, "INTEGER", "INT", "INT4");
        name(types, DataType.BIGINT, "BIGINT", "LONG", "INT8");
        name(types, DataType.REAL, "REAL", "FLOAT4");
        name(types, DataType.DOUBLE, "FLOAT8");
        name(types, DataType.VARCHAR, "VARCHAR", "STRING", "TEXT", "CHAR", "CHARACTER", "CLOB", "JSON", "JSONB");
        name(types, DataType.VARCHAR, "NVARCHAR", "NCHAR", "BPCHAR", "LONGVARCHAR");
        name(types, DataType.VARBINARY, "VARBINARY", "BINARY", "BLOB", "BYTEA", "LONGVARBINARY");
        name(types, DataType.DATE, "DATE");
        name(types, DataType.TIMESTAMP_NANOS, "TIMESTAMP_NS");
        name(types, DataType.TIMESTAMP_TZ_NANOS, "TIMESTAMPTZ_NS");
        name(types, DataType.UUID, "UUID");
        name(types, DataType.VARIANT, "VARIANT");
        name(types, DataType.NULL, "UNKNOWN", "VOID", "NULL");
        return types;
    }

    private static void name(Map<String, DataType> types, DataType type, String... names) {
        for (String name : names) {
            types.put(name, type);
        }
    }
}
