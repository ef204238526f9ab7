package io.lakehouse.storage.plain.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.stream.TextFile;
import io.lakehouse.storage.variant.Variant;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;

/** Steps through the records of a piece of a JSON file, and says where a failure happened. */
final class JsonRecords implements AutoCloseable {
    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_RS_CONTROL_CHAR)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Variant.MAX_DEPTH)
                    .maxStringLength(Variant.MAX_BYTES)
                    .build())
            .build();

    /** Jackson's hints about its own settings, and its repeats of the place. */
    private static final Pattern NOISE =
            Pattern.compile("(?s)[:,]? (?:enable `|\\(start marker|\\(for \\w+ starting|from `|\\(in\\b).*");

    /** How the records lie in a file. */
    enum Framing {
        /** In one array if the file starts with one, else one after another. */
        AUTO,
        ARRAY,
        SEQUENCE
    }

    /** Takes one record, from its first token to its last. */
    interface Visitor {
        void visit(JsonParser parser) throws IOException;
    }

    private final TextFile file;
    private final long firstLine;
    private final JsonParser parser;
    private Framing framing;
    private boolean started;
    private boolean ended;

    JsonRecords(TextFile file, TextFile.Piece piece, Framing framing) {
        this.file = file;
        this.firstLine = piece.firstLine();
        this.framing = framing;
        try {
            this.parser = FACTORY.createParser(piece.reader());
        } catch (IOException e) {
            throw file.failure(e).at(file.location());
        }
    }

    /** False at the end. */
    boolean next(Visitor visitor) {
        try {
            ended = ended || !advance();
            if (!ended) {
                visitor.visit(parser);
            }
            return !ended;
        } catch (JsonProcessingException e) {
            String problem = NOISE.matcher(e.getOriginalMessage()).replaceFirst("");
            throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "This is not JSON: " + problem, e)
                    .at(place(Objects.requireNonNullElse(e.getLocation(), parser.currentLocation())));
        } catch (IOException e) {
            throw file.failure(e).at(file.place(line(parser.currentLocation())));
        } catch (LakehouseException e) {
            String path = parser.getParsingContext().pathAsPointer().toString();
            String member = path.replaceFirst(framing == Framing.ARRAY ? "^/\\d+/?" : "^/", "");
            throw e.at(place(parser.currentTokenLocation()) + (member.isEmpty() ? "" : " (" + member + ")"));
        }
    }

    private boolean advance() throws IOException {
        JsonToken token = parser.nextToken();
        if (!started && token != null && framing != Framing.SEQUENCE) {
            if (token == JsonToken.START_ARRAY) {
                framing = Framing.ARRAY;
                token = parser.nextToken();
            } else if (framing == Framing.ARRAY) {
                throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, "The file does not start with an array");
            } else {
                framing = Framing.SEQUENCE;
            }
        }
        started = true;
        if (token == JsonToken.END_ARRAY && parser.nextToken() != null) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "More follows the array of records. If each array is one record, give format ="
                            + " 'newline_delimited'.");
        }
        return token != null && token != JsonToken.END_ARRAY;
    }

    /** What the file turned out to have, once a record has been asked for. */
    Framing framing() {
        return framing;
    }

    long charactersRead() {
        return parser.currentLocation().getCharOffset();
    }

    private long line(JsonLocation location) {
        return firstLine + location.getLineNr() - 1;
    }

    private String place(JsonLocation location) {
        return file.place(line(location)) + ", column " + location.getColumnNr();
    }

    @Override
    public void close() {
        try {
            parser.close();
        } catch (IOException e) {
            throw file.failure(e).at(file.location());
        }
    }
}
