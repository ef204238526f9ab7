package io.lakehouse.storage.delta.action;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/** JSON as the log holds it: one value a line, and decimals that must keep every digit. */
public final class JsonLines {
    private static final ObjectReader READER = Json.newMapper()
            .readerFor(JsonNode.class)
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);

    private JsonLines() {}

    public static List<JsonNode> parse(byte[] content) {
        try (MappingIterator<JsonNode> values = READER.readValues(content)) {
            return values.readAll();
        } catch (IOException e) {
            throw invalid(e);
        }
    }

    /** Parses a document that an action holds as a string. */
    public static JsonNode parseEmbedded(String text) {
        try {
            return READER.readTree(text);
        } catch (IOException e) {
            throw invalid(e);
        }
    }

    public static byte[] toBytes(List<? extends JsonNode> values) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        for (JsonNode value : values) {
            lines.writeBytes(Json.toBytes(value));
            lines.write('\n');
        }
        return lines.toByteArray();
    }

    private static LakehouseException invalid(IOException cause) {
        return new LakehouseException(ErrorCode.CORRUPT_DATA, "not valid JSON: " + cause.getMessage(), cause);
    }
}
