package io.lakehouse.storage.plain.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.lakehouse.storage.plain.cell.ColumnGuess;
import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.cell.Typing;
import io.lakehouse.storage.plain.option.CopyTarget;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.io.IOException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a sample shows of the values at one path of the records. */
final class JsonShape {
    /** An object with more keys than this uses them as data, as a map does. */
    private static final int MAX_NESTED_KEYS = 200;

    private static final int MAX_COLUMNS = 10_000;
    private static final int MAX_DEPTH = 30;

    private enum Kind {
        BOOLEAN,
        NUMBER,
        STRING,
        ARRAY,
        OBJECT,
        IRREGULAR
    }

    private final Spelling spelling;
    private final Typing typing;
    private final int depth;
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final Map<String, JsonShape> members = new LinkedHashMap<>();
    private final ColumnGuess numbers;
    private final ColumnGuess strings;
    private @Nullable JsonShape elements;
    private boolean isInLastFile;

    JsonShape(Spelling spelling, Typing typing) {
        this(spelling, typing, 0);
    }

    private JsonShape(Spelling spelling, Typing typing, int depth) {
        this.spelling = spelling;
        this.typing = typing;
        this.depth = depth;
        this.numbers = new ColumnGuess(spelling.literal());
        this.strings = new ColumnGuess(spelling);
    }

    /** Takes in the value that starts at the parser's token. */
    void observe(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        isInLastFile = true;
        if (token.isStructStart() && (depth == MAX_DEPTH || kinds.contains(Kind.IRREGULAR))) {
            kinds.add(Kind.IRREGULAR);
            parser.skipChildren();
        } else if (token == JsonToken.START_OBJECT) {
            observeMembers(parser);
        } else if (token == JsonToken.START_ARRAY) {
            kinds.add(Kind.ARRAY);
            JsonShape element = elements();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                element.observe(parser);
            }
        } else if (token.isBoolean()) {
            kinds.add(Kind.BOOLEAN);
        } else if (token != JsonToken.VALUE_NULL) {
            observeScalar(parser, token.isNumeric() ? numbers : strings);
            kinds.add(token.isNumeric() ? Kind.NUMBER : Kind.STRING);
        }
    }

    private void observeMembers(JsonParser parser) throws IOException {
        kinds.add(Kind.OBJECT);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (members.size() == (depth == 0 ? MAX_COLUMNS : MAX_NESTED_KEYS) && !members.containsKey(key)) {
                kinds.add(Kind.IRREGULAR);
                parser.skipChildren();
            } else {
                members.computeIfAbsent(key, unused -> child()).observe(parser);
            }
        }
    }

    private void observeScalar(JsonParser parser, ColumnGuess guess) throws IOException {
        if (guess.isText() && typing == Typing.INFERRED) {
            return;
        }
        char[] chars = parser.getTextCharacters();
        if (parser.getTextLength() == 0 && typing == Typing.INFERRED) {
            guess.observeText();
        }
        guess.observe(chars, parser.getTextOffset(), parser.getTextOffset() + parser.getTextLength());
    }

    /** The shape under the key that a field of this name would match; an empty one if there was none. */
    JsonShape member(String name) {
        JsonShape exact = members.get(name);
        return exact != null
                ? exact
                : members.entrySet().stream()
                        .filter(entry -> CopyTarget.areAlike(entry.getKey(), name))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElseGet(this::child);
    }

    JsonShape elements() {
        if (elements == null) {
            elements = child();
        }
        return elements;
    }

    JsonShape child() {
        return new JsonShape(spelling, typing, depth + 1);
    }

    /** How the strings here spell dates and numbers. */
    Spelling spelling() {
        return strings.spelling();
    }

    boolean needsMoreRows() {
        return descendants()
                .anyMatch(shape -> shape.strings.needsMoreRows() && (typing == Typing.DECLARED || shape.holdsDates()));
    }

    /** Ends the sample. */
    void settle() {
        ColumnGuess.settle(descendants().map(shape -> shape.strings).toList());
    }

    private Stream<JsonShape> descendants() {
        Stream<JsonShape> children = Stream.concat(members.values().stream(), Stream.ofNullable(elements));
        return Stream.concat(Stream.of(this), children.flatMap(JsonShape::descendants));
    }

    boolean isEmpty() {
        return kinds.isEmpty();
    }

    /** Whether all values were objects, whose keys can be columns. */
    boolean isRecord() {
        return kinds.equals(Set.of(Kind.OBJECT)) && !members.isEmpty();
    }

    boolean hasKeys() {
        return kinds.contains(Kind.OBJECT);
    }

    List<String> keys() {
        return List.copyOf(members.keySet());
    }

    /** Ends the sample of one file, and gives the keys that its records had. */
    List<String> endFile() {
        List<String> seen = members.entrySet().stream()
                .filter(member -> member.getValue().isInLastFile)
                .map(Map.Entry::getKey)
                .toList();
        members.values().forEach(member -> member.isInLastFile = false);
        return seen;
    }

    /** Scalars of several kinds become text, and any other mixture a VARIANT. */
    DataType type() {
        if (isRecord()) {
            return DataType.struct(members.entrySet().stream()
                    .map(member -> Field.of(member.getKey(), member.getValue().type()))
                    .toList());
        }
        if (kinds.equals(Set.of(Kind.ARRAY))) {
            return DataType.array(elements().type());
        }
        if (!EnumSet.of(Kind.BOOLEAN, Kind.NUMBER, Kind.STRING).containsAll(kinds)) {
            return DataType.VARIANT;
        }
        if (kinds.equals(Set.of(Kind.NUMBER))) {
            return ColumnGuess.type(List.of(numbers));
        }
        if (kinds.equals(Set.of(Kind.STRING)) && holdsDates()) {
            return ColumnGuess.type(List.of(strings));
        }
        return kinds.equals(Set.of(Kind.BOOLEAN)) ? DataType.BOOLEAN : DataType.VARCHAR;
    }

    private boolean holdsDates() {
        TypeKind kind = ColumnGuess.type(List.of(strings)).kind();
        return kind == TypeKind.DATE || kind == TypeKind.TIME || kind.isTimestamp();
    }
}
