package io.lakehouse.storage.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lakehouse.storage.bytes.Expansion;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Parses and prints JSON. A missing or mistyped member is {@code CORRUPT_DATA}; callers add the file's name. */
public final class Json {
    private static final ObjectMapper MAPPER = newMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private Json() {}

    /** For metadata. It reads names and strings of any length, or a table could store what it then cannot load. */
    public static ObjectMapper newMapper() {
        return new ObjectMapper(JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build())
                .build());
    }

    /** For values in memory. It reads strings of any length, but not names, since a factory remembers those. */
    public static JsonFactory newFactory() {
        return JsonFactory.builder()
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static ArrayNode array() {
        return MAPPER.createArrayNode();
    }

    public static ObjectNode objectOf(Map<String, String> entries) {
        ObjectNode object = object();
        entries.forEach(object::put);
        return object;
    }

    public static <T> ArrayNode arrayOf(Collection<T> items, Function<T, ? extends JsonNode> writer) {
        ArrayNode array = array();
        items.forEach(item -> array.add(writer.apply(item)));
        return array;
    }

    public static ArrayNode arrayOfInts(Collection<Integer> numbers) {
        return arrayOf(numbers, JsonNodeFactory.instance::numberNode);
    }

    /** Parses a document that may be compressed with gzip. */
    public static JsonNode parse(byte[] content) {
        try (InputStream input = decompressing(content)) {
            return MAPPER.readTree(input);
        } catch (IOException e) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "not valid JSON: " + e.getMessage(), e);
        }
    }

    /** One member of a document, as {@link #parse} would give it, without building the others. */
    public static JsonNode parseMember(byte[] content, String name) {
        try (InputStream input = decompressing(content)) {
            return Objects.requireNonNullElse(
                    MAPPER.reader()
                            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                            .at("/" + name)
                            .readTree(input),
                    MissingNode.getInstance());
        } catch (IOException e) {
            throw new LakehouseException(ErrorCode.CORRUPT_DATA, "not valid JSON: " + e.getMessage(), e);
        }
    }

    private static InputStream decompressing(byte[] content) throws IOException {
        InputStream input = new ByteArrayInputStream(content);
        boolean gzipped = content.length >= Short.BYTES
                && ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN).getChar() == GZIPInputStream.GZIP_MAGIC;
        return gzipped ? gunzip(input) : input;
    }

    private static InputStream gunzip(InputStream compressed) throws IOException {
        try (InputStream input = new GZIPInputStream(compressed)) {
            return new ByteArrayInputStream(Expansion.readAll(input, "the JSON"));
        }
    }

    public static byte[] toBytes(JsonNode node) {
        try {
            return MAPPER.writeValueAsBytes(node);
        } catch (IOException e) {
            throw new LakehouseException(ErrorCode.INTERNAL, "Cannot write JSON: " + e.getMessage(), e);
        }
    }

    public static JsonNode member(JsonNode parent, String name) {
        if (!parent.hasNonNull(name)) {
            throw corrupt("'" + name + "' is missing");
        }
        return parent.get(name);
    }

    public static String text(JsonNode parent, String name) {
        JsonNode value = member(parent, name);
        if (!value.isTextual()) {
            throw corrupt("'" + name + "' is not a string");
        }
        return value.textValue();
    }

    public static @Nullable String optionalText(JsonNode parent, String name) {
        return parent.hasNonNull(name) ? text(parent, name) : null;
    }

    public static boolean bool(JsonNode parent, String name) {
        JsonNode value = member(parent, name);
        if (!value.isBoolean()) {
            throw corrupt("'" + name + "' is not a boolean");
        }
        return value.booleanValue();
    }

    public static int int32(JsonNode parent, String name) {
        return asInt(member(parent, name), name);
    }

    public static int int32(JsonNode parent, String name, int absent) {
        return parent.hasNonNull(name) ? int32(parent, name) : absent;
    }

    public static long int64(JsonNode parent, String name) {
        JsonNode value = member(parent, name);
        if (!value.isIntegralNumber() || !value.canConvertToLong()) {
            throw corrupt("'" + name + "' is not a 64-bit integer");
        }
        return value.longValue();
    }

    public static long int64(JsonNode parent, String name, long absent) {
        return parent.hasNonNull(name) ? int64(parent, name) : absent;
    }

    public static @Nullable Long optionalInt64(JsonNode parent, String name) {
        return parent.hasNonNull(name) ? int64(parent, name) : null;
    }

    /** The items of an array; none if it is absent. */
    public static <T> List<T> list(JsonNode parent, String name, Function<JsonNode, T> reader) {
        if (!parent.hasNonNull(name)) {
            return List.of();
        }
        if (!parent.get(name).isArray()) {
            throw corrupt("'" + name + "' is not an array");
        }
        return parent.get(name).valueStream().map(reader).toList();
    }

    public static List<Integer> ints(JsonNode parent, String name) {
        return list(parent, name, item -> asInt(item, name));
    }

    /** The members of an object of strings, in order; none if it is absent. */
    public static Map<String, String> strings(JsonNode parent, String name) {
        Map<String, String> entries = new LinkedHashMap<>();
        parent.path(name).forEachEntry((key, value) -> {
            if (!value.isNull()) {
                entries.put(key, value.asText());
            }
        });
        return Collections.unmodifiableMap(entries);
    }

    /** Gives {@code target} the members, at any depth, that only {@code original} has. Both describe one thing. */
    public static void keepUnknownMembers(JsonNode target, JsonNode original) {
        if (target instanceof ObjectNode object) {
            original.forEachEntry((name, value) -> {
                if (object.has(name)) {
                    keepUnknownMembers(object.get(name), value);
                } else {
                    object.set(name, value.deepCopy());
                }
            });
        } else if (target.isArray() && original.isArray() && target.size() == original.size()) {
            for (int i = 0; i < target.size(); i++) {
                keepUnknownMembers(target.get(i), original.get(i));
            }
        }
    }

    public static LakehouseException corrupt(String problem) {
        return new LakehouseException(ErrorCode.CORRUPT_DATA, problem);
    }

    private static int asInt(JsonNode value, String name) {
        if (!value.isIntegralNumber() || !value.canConvertToInt()) {
            throw corrupt("'" + name + "' is not a 32-bit integer");
        }
        return value.intValue();
    }
}
