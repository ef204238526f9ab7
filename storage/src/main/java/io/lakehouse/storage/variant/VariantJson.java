package io.lakehouse.storage.variant;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.type.Bytes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Surrogates;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;

/** Parses JSON into variants. */
public final class VariantJson {
    private static final JsonFactory JSON = Json.newFactory();

    private VariantJson() {}

    /** Integers take their narrowest type. Other numbers of up to 38 digits and no exponent are decimals. */
    public static Bytes parse(String json) {
        VariantBuilder builder = new VariantBuilder();
        try (JsonParser parser = JSON.createParser(json)) {
            do {
                JsonToken token = parser.nextToken();
                if (token == null) {
                    throw invalid("the text is empty");
                }
                append(token, parser, builder);
            } while (!parser.getParsingContext().inRoot());
            if (parser.nextToken() != null) {
                throw invalid("more text follows the value");
            }
        } catch (JsonProcessingException e) {
            throw invalid(e.getOriginalMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return builder.build();
    }

    private static void append(JsonToken token, JsonParser parser, VariantBuilder builder) throws IOException {
        switch (token) {
            case START_OBJECT -> builder.startObject();
            case START_ARRAY -> builder.startArray();
            case END_OBJECT, END_ARRAY -> builder.end();
            case FIELD_NAME -> builder.key(Surrogates.requirePairs(parser.currentName()));
            case VALUE_STRING -> builder.append(DataType.VARCHAR, Surrogates.requirePairs(parser.getText()));
            case VALUE_TRUE, VALUE_FALSE -> builder.append(DataType.BOOLEAN, parser.getBooleanValue());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> appendNumber(parser.getText(), builder);
            default -> builder.appendNull();
        }
    }

    private static void appendNumber(String text, VariantBuilder builder) {
        BigDecimal number = text.contains("e") || text.contains("E") ? null : new BigDecimal(text);
        if (number == null || Math.max(number.precision(), number.scale()) > DataType.MAX_PRECISION) {
            double approximate = Double.parseDouble(text);
            if (Double.isInfinite(approximate)) {
                throw invalid("the number " + text + " is too large");
            }
            builder.append(DataType.DOUBLE, approximate);
            return;
        }
        int bits = number.unscaledValue().bitLength();
        if (number.scale() > 0 || bits >= Long.SIZE) {
            builder.append(DataType.decimal(DataType.MAX_PRECISION, number.scale()), number);
        } else if (bits >= Integer.SIZE) {
            builder.append(DataType.BIGINT, number.longValue());
        } else if (bits >= Short.SIZE) {
            builder.append(DataType.INTEGER, number.intValue());
        } else {
            builder.append(bits >= Byte.SIZE ? DataType.SMALLINT : DataType.TINYINT, number.intValue());
        }
    }

    private static LakehouseException invalid(String problem) {
        return new LakehouseException(ErrorCode.INVALID_ARGUMENT, "Invalid JSON: " + problem);
    }
}
