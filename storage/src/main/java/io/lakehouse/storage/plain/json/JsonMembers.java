package io.lakehouse.storage.plain.json;

import com.fasterxml.jackson.core.JsonParser;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.cell.Typing;
import io.lakehouse.storage.plain.option.CopyTarget;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.VectorBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Spreads the members of objects over one column for each field. A field that an object lacks is null. */
final class JsonMembers {
    private static final int SKIPPED = -1;
    private static final int MAX_REMEMBERED_KEYS = 20_000;

    private final List<Field> fields;
    private final List<JsonValues> readers;
    private final Typing typing;
    private final Consumer<String> onOtherKey;
    private final Map<String, Integer> positions = new HashMap<>();
    private final boolean[] seen;

    /**
     * Keys find inferred fields exactly, and declared ones as COPY matches names.
     *
     * @param onOtherKey throws unless a key that finds no field may be skipped
     */
    JsonMembers(List<Field> fields, List<JsonValues> readers, Typing typing, Consumer<String> onOtherKey) {
        this.fields = fields;
        this.readers = readers;
        this.typing = typing;
        this.onOtherKey = onOtherKey;
        this.seen = new boolean[fields.size()];
        fields.forEach(field -> positions.put(field.name(), positions.size()));
    }

    /** Reads the object that starts at the parser's token. */
    void read(JsonParser parser, IntFunction<VectorBuilder> columns) throws IOException {
        Arrays.fill(seen, false);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            int position = positionOf(key);
            parser.nextToken();
            if (position == SKIPPED) {
                parser.skipChildren();
            } else if (seen[position]) {
                throw repeatedKey(key);
            } else {
                seen[position] = true;
                readers.get(position).read(parser, columns.apply(position));
            }
        }
        for (int i = 0; i < seen.length; i++) {
            if (!seen[i]) {
                readers.get(i).appendNull(columns.apply(i));
            }
        }
    }

    private int positionOf(String key) {
        Integer known = positions.get(key);
        if (known != null) {
            return known;
        }
        int position = typing == Typing.INFERRED
                ? SKIPPED
                : CopyTarget.find(fields, key).map(fields::indexOf).orElse(SKIPPED);
        if (position == SKIPPED) {
            onOtherKey.accept(key);
        }
        if (positions.size() < MAX_REMEMBERED_KEYS) {
            positions.put(key, position);
        }
        return position;
    }

    static LakehouseException repeatedKey(String key) {
        return new LakehouseException(ErrorCode.INVALID_ARGUMENT, "The object has the key '" + key + "' twice");
    }

    static LakehouseException unexpectedKey(String key) {
        return new LakehouseException(
                ErrorCode.INVALID_ARGUMENT,
                "The key '" + key + "' is not among those of the first rows. Give sample_size = -1 to look at every"
                        + " row, or name the columns to read with the option columns.");
    }
}
