package io.lakehouse.jdbc.internal.result;

import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.storage.type.DataType;
import java.sql.Struct;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A ROW value. */
public final class SqlStruct extends NestedValue implements Struct {
    public SqlStruct(DataType type, List<?> fields, Presentation presentation) {
        super(type, fields, presentation);
    }

    @Override
    public String getSQLTypeName() {
        return type.toString();
    }

    @Override
    public @Nullable Object[] getAttributes() {
        @Nullable Object[] attributes = new Object[parts.size()];
        for (int i = 0; i < attributes.length; i++) {
            attributes[i] = Cell.toObject(type.childType(i), parts.get(i), presentation);
        }
        return attributes;
    }

    @Override
    public @Nullable Object[] getAttributes(@Nullable Map<String, Class<?>> typeMap) {
        return getAttributes();
    }

    Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (Object attribute : getAttributes()) {
            map.put(type.children().get(map.size()).name(), attribute);
        }
        return map;
    }
}
