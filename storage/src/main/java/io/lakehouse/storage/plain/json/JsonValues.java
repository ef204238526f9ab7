package io.lakehouse.storage.plain.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.cell.CellReader;
import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.cell.Typing;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.variant.VariantJson;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the JSON values of one field into those of its type. Used by one thread at a time. */
public final class JsonValues {
    private final Field field;
    private final DataType type;
    private final Typing typing;
    private final Kind kind;

    /** Reads a value that is not null, and returns false if it stands for none all the same. */
    private interface Kind {
        boolean read(JsonParser parser, VectorBuilder column) throws IOException;
    }

    JsonValues(Field field, JsonShape shape, Typing typing) {
        this.field = field;
        this.type = field.type();
        this.typing = typing;
        this.kind = switch (type.kind()) {
            case STRUCT -> struct(shape);
            case ARRAY -> array(shape);
            case MAP -> map(shape);
            case VARIANT -> JsonValues::variant;
            default -> scalar(shape.spelling());
        };
    }

    /** For a nested value that lies as JSON in a cell of another format. */
    public static JsonValues ofCells(Field field, Spelling spelling) {
        return new JsonValues(field, new JsonShape(spelling, Typing.DECLARED), Typing.DECLARED);
    }

    /** The value in a cell, boxed. */
    public @Nullable Object parse(String json) {
        VectorBuilder single = VectorBuilder.create(type, 1);
        try (JsonParser parser = JsonRecords.FACTORY.createParser(json)) {
            if (parser.nextToken() != null) {
                read(parser, single);
                if (parser.nextToken() == null) {
                    return single.build().value(0);
                }
            }
        } catch (IOException e) {
            throw CellReader.misfit(json, type, typing, " It is not JSON.");
        }
        throw CellReader.misfit(json, type, typing, " It is not one JSON value.");
    }

    /** Appends the value that starts at the parser's token. After a failure the column is of no further use. */
    void read(JsonParser parser, VectorBuilder column) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_NULL || !kind.read(parser, column)) {
            appendNull(column);
        }
    }

    void appendNull(VectorBuilder column) {
        if (!field.nullable()) {
            throw CellReader.missing(field);
        }
        column.appendNull();
    }

    private Kind struct(JsonShape shape) {
        List<JsonValues> fields = type.children().stream()
                .map(child -> new JsonValues(child, shape.member(child.name()), typing))
                .toList();
        JsonMembers members = new JsonMembers(type.children(), fields, typing, key -> {
            throw typing == Typing.INFERRED
                    ? JsonMembers.unexpectedKey(key)
                    : new LakehouseException(ErrorCode.INVALID_CAST, "There is no field '" + key + "' in " + type);
        });
        return (parser, column) -> {
            require(parser, JsonToken.START_OBJECT);
            StructVector.Builder rows = (StructVector.Builder) column;
            members.read(parser, rows::child);
            rows.endRow();
            return true;
        };
    }

    private Kind array(JsonShape shape) {
        JsonValues element = new JsonValues(type.children().get(0), shape.elements(), typing);
        return (parser, column) -> {
            require(parser, JsonToken.START_ARRAY);
            ListVector.Builder lists = (ListVector.Builder) column;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                element.read(parser, lists.elements());
            }
            lists.endRow();
            return true;
        };
    }

    private Kind map(JsonShape shape) {
        CellReader keys = CellReader.of(type.childType(0), shape.spelling(), typing);
        JsonValues values = new JsonValues(type.children().get(1), shape.child(), typing);
        return (parser, column) -> {
            require(parser, JsonToken.START_OBJECT);
            ListVector.Builder maps = (ListVector.Builder) column;
            StructVector.Builder entries = (StructVector.Builder) maps.elements();
            Set<Object> seen = new HashSet<>();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                if (!keys.read(key.toCharArray(), 0, key.length(), entries.child(0))) {
                    throw CellReader.misfit(key, type.childType(0), typing, "");
                }
                Vector soFar = entries.child(0).build();
                if (!seen.add(soFar.value(soFar.size() - 1))) {
                    throw JsonMembers.repeatedKey(key);
                }
                parser.nextToken();
                values.read(parser, entries.child(1));
                entries.endRow();
            }
            maps.endRow();
            return true;
        };
    }

    private static boolean variant(JsonParser parser, VectorBuilder column) throws IOException {
        column.appendValue(VariantJson.parse(compact(parser)));
        return true;
    }

    private Kind scalar(Spelling spelling) {
        CellReader strings = CellReader.of(type, spelling, typing);
        CellReader literals = CellReader.of(type, spelling.literal(), typing);
        boolean takesStrings =
                typing == Typing.DECLARED || !(type.kind().isNumeric() || type.kind() == TypeKind.BOOLEAN);
        return (parser, column) -> {
            JsonToken token = parser.currentToken();
            boolean string = token == JsonToken.VALUE_STRING;
            if (token.isStructStart() && type.kind() == TypeKind.VARCHAR) {
                column.appendValue(compact(parser));
                return true;
            }
            if (token.isStructStart() || (string && !takesStrings)) {
                throw CellReader.misfit(compact(parser), type, typing, "");
            }
            if (type.kind() == TypeKind.VARBINARY) {
                column.appendValue(base64(parser.getText()));
                return true;
            }
            char[] chars = parser.getTextCharacters();
            int from = parser.getTextOffset();
            return (string ? strings : literals).read(chars, from, from + parser.getTextLength(), column);
        };
    }

    private Bytes base64(String text) {
        try {
            return new Bytes(Base64.getDecoder().decode(text));
        } catch (IllegalArgumentException e) {
            throw CellReader.misfit(text, type, typing, " It is not Base64.");
        }
    }

    private void require(JsonParser parser, JsonToken start) throws IOException {
        if (parser.currentToken() != start) {
            throw CellReader.misfit(compact(parser), type, typing, "");
        }
    }

    /** The value as JSON text, with its numbers as they were written. */
    static String compact(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = JsonRecords.FACTORY.createGenerator(text)) {
            Deque<Set<String>> keys = new ArrayDeque<>();
            do {
                JsonToken token = parser.currentToken();
                if (token == JsonToken.FIELD_NAME && !keys.element().add(parser.currentName())) {
                    throw JsonMembers.repeatedKey(parser.currentName());
                }
                if (!token.isNumeric()) {
                    copy.copyCurrentEvent(parser);
                } else if (Character.isDigit(parser.getText().charAt(parser.getTextLength() - 1))) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.writeString(parser.getText());
                }
                if (token.isStructStart()) {
                    keys.push(new HashSet<>());
                } else if (token.isStructEnd()) {
                    keys.pop();
                }
            } while (!keys.isEmpty() && parser.nextToken() != null);
        }
        return text.toString();
    }
}
