package io.lakehouse.jdbc.internal.result;

import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.jdbc.internal.type.JdbcType;
import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An ARRAY value. Its Java array has the class of the elements, such as {@code Integer[]}. */
public final class SqlArray extends NestedValue implements Array {
    public SqlArray(DataType type, List<?> elements, Presentation presentation) {
        super(type, elements, presentation);
    }

    @Override
    public String getBaseTypeName() {
        // The name of a nested element leaves its parts out, as getTypeInfo does.
        boolean nested = elementType().javaClass() != String.class
                && type.elementType().kind().isNested();
        return nested ? type.elementType().kind().sqlName() : elementType().name();
    }

    @Override
    public int getBaseType() {
        return elementType().code();
    }

    @Override
    public Object getArray() {
        return toArrayOf(elementType().javaClass());
    }

    @Override
    public Object getArray(@Nullable Map<String, Class<?>> typeMap) {
        return getArray();
    }

    @Override
    public Object getArray(long index, int count) throws SQLException {
        return new SqlArray(type, slice(index, count), presentation).getArray();
    }

    @Override
    public Object getArray(long index, int count, @Nullable Map<String, Class<?>> typeMap) throws SQLException {
        return getArray(index, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, parts.size());
    }

    @Override
    public ResultSet getResultSet(@Nullable Map<String, Class<?>> typeMap) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Object element : slice(index, count)) {
            rows.add(Arrays.asList((int) index + rows.size(), element));
        }
        Schema columns = Schema.of(Field.of("INDEX", DataType.INTEGER), Field.of("VALUE", type.elementType()));
        return BatchResultSet.ofRows(columns, rows, presentation);
    }

    @Override
    public ResultSet getResultSet(long index, int count, @Nullable Map<String, Class<?>> typeMap) throws SQLException {
        return getResultSet(index, count);
    }

    @Override
    public void free() {}

    /** An array of a primitive class cannot hold a null, and then this fails. */
    Object toArrayOf(Class<?> elementClass) {
        Object elements = java.lang.reflect.Array.newInstance(elementClass, parts.size());
        for (int i = 0; i < parts.size(); i++) {
            Object element = parts.get(i);
            Object converted = element == null
                    ? null
                    : new Cell(type.elementType(), element, presentation).as(Cell.boxed(elementClass));
            java.lang.reflect.Array.set(elements, i, converted);
        }
        return elements;
    }

    private JdbcType elementType() {
        return presentation.describe(type.elementType());
    }

    private List<?> slice(long index, int count) throws SQLException {
        if (index < 1 || index > parts.size() + 1L || count < 0) {
            throw SqlErrors.invalidArgument(
                    "An array of " + parts.size() + " has no " + count + " elements from " + index);
        }
        return parts.subList((int) index - 1, (int) Math.min(parts.size(), index - 1 + count));
    }
}
