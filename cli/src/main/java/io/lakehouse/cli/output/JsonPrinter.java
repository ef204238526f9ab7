package io.lakehouse.cli.output;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.SQLException;
import java.sql.Struct;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints a result as an array with an object for each row, one to a line. */
final class JsonPrinter {
    /** A quoted name, a word or a bracket in a type's name such as {@code ROW(a INTEGER, "b c" ARRAY<DATE>)}. */
    private static final Pattern TYPE_TOKEN = Pattern.compile("\"(?:[^\"]++|\"\")*+\"|[^\\s\"(),<>]++|[(),<>]");

    private static final Pattern NUMBER = Pattern.compile("-?\\d.*");

    private JsonPrinter() {}

    static void print(RowSource rows, PrintWriter out) throws SQLException {
        List<RowSource.Column> columns = rows.columns();
        List<String> keys = keys(columns);
        out.print('[');
        while (rows.next()) {
            StringJoiner object = new StringJoiner(",", "{", "}");
            for (int i = 0; i < columns.size(); i++) {
                object.add(keys.get(i) + ":" + cell(rows, i));
            }
            out.println(rows.count() > 1 ? "," : "");
            out.print(object);
        }
        out.println(rows.count() > 0 ? System.lineSeparator() + "]" : "]");
    }

    /** A repeated label gets a number, since a reader would keep only one of the values. */
    private static List<String> keys(List<RowSource.Column> columns) {
        Set<String> keys = new LinkedHashSet<>();
        for (RowSource.Column column : columns) {
            String key = column.label();
            for (int number = 1; !keys.add(key); number++) {
                key = column.label() + "_" + number;
            }
        }
        return keys.stream().map(JsonPrinter::string).toList();
    }

    static boolean isNested(RowSource.Column column) {
        return column.type() == Types.ARRAY
                || column.type() == Types.STRUCT
                || column.typeName().startsWith("MAP");
    }

    private static String cell(RowSource rows, int index) throws SQLException {
        RowSource.Column column = rows.columns().get(index);
        if (isNested(column) || column.type() == Types.VARBINARY) {
            return json(rows.value(index));
        }
        String text = rows.text(index);
        if (text == null) {
            return "null";
        }
        boolean bare = column.type() == Types.BOOLEAN
                || column.typeName().equals("VARIANT")
                || (column.numeric()
                        && column.type() != Types.OTHER
                        && NUMBER.matcher(text).matches());
        return bare ? text : string(text);
    }

    /** A nested value as JSON; null for null. */
    static @Nullable String text(@Nullable Object value) throws SQLException {
        return value == null ? null : json(value);
    }

    private static String json(@Nullable Object value) throws SQLException {
        if (value instanceof Array array) {
            StringJoiner elements = new StringJoiner(",", "[", "]");
            for (Object element : (Object[]) array.getArray()) {
                elements.add(json(element));
            }
            return elements.toString();
        }
        if (value instanceof Struct struct) {
            return object(fieldNames(struct.getSQLTypeName()), Arrays.asList(struct.getAttributes()));
        }
        if (value instanceof Map<?, ?> map) {
            return object(map.keySet().stream().map(JsonPrinter::plain).toList(), new ArrayList<>(map.values()));
        }
        boolean bare = value == null
                || value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue()));
        return bare ? plain(value) : string(plain(value));
    }

    private static String object(List<String> keys, List<?> values) throws SQLException {
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (int i = 0; i < keys.size(); i++) {
            members.add(string(keys.get(i)) + ":" + json(values.get(i)));
        }
        return members.toString();
    }

    private static String plain(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        if (value instanceof Timestamp timestamp) {
            return timestamp.toString().replaceFirst("\\.0$", "");
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
    }

    /** JDBC tells the names of a row's fields only within the name of its type. */
    private static List<String> fieldNames(String typeName) {
        List<String> names = new ArrayList<>();
        Matcher tokens = TYPE_TOKEN.matcher(typeName);
        int depth = 0;
        boolean atName = false;
        while (tokens.find()) {
            String token = tokens.group();
            if (atName && !token.equals(")")) {
                boolean quoted = token.startsWith("\"");
                names.add(quoted ? token.substring(1, token.length() - 1).replace("\"\"", "\"") : token);
            }
            depth += "(<".contains(token) ? 1 : 0;
            depth -= ")>".contains(token) ? 1 : 0;
            atName = depth == 1 && "(,".contains(token);
        }
        return names;
    }

    private static String string(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }
}
