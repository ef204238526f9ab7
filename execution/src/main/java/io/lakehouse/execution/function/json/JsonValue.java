package io.lakehouse.execution.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.Surrogates;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A valid JSON value, as its first token and its text. Reaching into it keeps the text as it was written. */
record JsonValue(JsonToken token, String text) {
    private static final JsonFactory JSON = Json.newFactory();
    private static final Pattern INDEX = Pattern.compile("-?\\d{1,9}");

    /** An element, or a field with its name. */
    record Member(@Nullable String name, JsonValue value) {}

    /** The value; null if the text is not valid JSON. */
    static @Nullable JsonValue tryParse(String text) {
        try (JsonParser parser = JSON.createParser(text)) {
            JsonValue value = parser.nextToken() == null ? null : read(parser, text);
            return parser.nextToken() == null ? value : null;
        } catch (IOException e) {
            return null;
        }
    }

    static JsonValue parse(String text) {
        JsonValue value = tryParse(text);
        if (value == null) {
            throw Kernels.invalid("Invalid JSON: '" + Kernels.abbreviate(text) + "'");
        }
        return value;
    }

    /** Reads the value that starts at the parser's present token. */
    private static JsonValue read(JsonParser parser, String source) throws IOException {
        JsonToken token = parser.currentToken();
        if (!token.isStructStart() && token != JsonToken.VALUE_STRING) {
            return new JsonValue(token, parser.getText());
        }
        JsonLocation start = parser.currentTokenLocation();
        parser.skipChildren().finishToken();
        return new JsonValue(token, source.substring((int) start.getCharOffset(), (int)
                parser.currentLocation().getCharOffset()));
    }

    /** The members of an object or array; none for a scalar. */
    List<Member> members() {
        List<Member> members = new ArrayList<>();
        forEachMember(member -> {
            SizeLimits.checkElements(members.size() + 1L);
            members.add(member);
        });
        return members;
    }

    long size() {
        long[] count = {0};
        forEachMember(member -> count[0]++);
        return count[0];
    }

    private void forEachMember(Consumer<Member> action) {
        try (JsonParser parser = JSON.createParser(text)) {
            if (parser.nextToken().isStructStart()) {
                while (!parser.nextValue().isStructEnd()) {
                    action.accept(new Member(parser.currentName(), read(parser, text)));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The value at a path, or null. Of two fields with one name the later counts. */
    @Nullable
    JsonValue find(JsonPath path) {
        JsonValue value = this;
        for (JsonPath.Step step : path.steps()) {
            value = value.find(step);
            if (value == null) {
                return null;
            }
        }
        return value;
    }

    private @Nullable JsonValue find(JsonPath.Step step) {
        long index = step.index() < 0 ? size() + step.index() : step.index();
        long[] position = {0};
        List<JsonValue> found = new ArrayList<>();
        forEachMember(member -> {
            if (Objects.equals(member.name(), step.field()) && (step.field() != null || position[0]++ == index)) {
                found.clear();
                found.add(member.value());
            }
        });
        return found.isEmpty() ? null : found.get(0);
    }

    /** The field of this name, or for an array the element at this index; null if there is none. */
    @Nullable
    JsonValue member(String step) {
        boolean isIndex = token == JsonToken.START_ARRAY && INDEX.matcher(step).matches();
        return find(new JsonPath(
                List.of(isIndex ? new JsonPath.Step(null, Integer.parseInt(step)) : new JsonPath.Step(step, 0))));
    }

    /** The text with no white space between tokens. */
    String compact() {
        StringBuilder result = new StringBuilder(text.length());
        boolean inString = false;
        boolean escaped = false;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            inString ^= character == '"' && !escaped;
            escaped = character == '\\' && !escaped;
            if (inString || character > ' ') {
                result.append(character);
            }
        }
        return result.toString();
    }

    /** A string's content, null for JSON's null, and otherwise the compact text. */
    @Nullable
    String unquoted() {
        if (token != JsonToken.VALUE_STRING) {
            return token == JsonToken.VALUE_NULL ? null : compact();
        }
        try (JsonParser parser = JSON.createParser(text)) {
            return Surrogates.requirePairs(parser.nextTextValue());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String typeName() {
        return switch (token) {
            case START_OBJECT -> "object";
            case START_ARRAY -> "array";
            case VALUE_STRING -> "string";
            case VALUE_TRUE, VALUE_FALSE -> "boolean";
            case VALUE_NULL -> "null";
            default -> "number";
        };
    }
}
