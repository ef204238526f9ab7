package io.lakehouse.storage.plain.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.io.StoredObject;
import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.cell.Typing;
import io.lakehouse.storage.plain.option.CopyTarget;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.option.ReadRequest;
import io.lakehouse.storage.plain.stream.RecordStarts;
import io.lakehouse.storage.plain.stream.TextFile;
import io.lakehouse.storage.plain.stream.TextTable;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.VectorBuilder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** JSON files as one table: each record is a row, and each key of any record a column. */
public final class JsonFiles {
    /** The one column of records that are not objects. */
    private static final String WHOLE_RECORD = "json";

    private static final int ROWS_BETWEEN_CHECKS = 1_000;
    private static final long BATCH_CHARACTERS = 4 << 20;

    private final ReadRequest request;
    private final JsonRecords.Framing framing;
    private final Optional<Charset> encoding;
    private final boolean keysAreColumns;
    private final List<Field> only;
    private final List<Field> overrides;
    private final Typing typing;
    private final JsonShape shape;

    private record Sampled(TextFile file, JsonRecords.Framing framing, long estimatedRows, List<String> keys) {}

    /** Takes its options from the request. */
    public JsonFiles(ReadRequest request) {
        FileOptions options = request.options();
        this.request = request;
        this.framing = framing(request);
        this.encoding = options.encoding();
        this.keysAreColumns =
                !options.choice("records", "auto", "true", "false").equals(Optional.of("false"));
        this.only = request.declared("columns");
        this.overrides = request.declared("types");
        this.typing = request.target().isEmpty() && only.isEmpty() ? Typing.INFERRED : Typing.DECLARED;
        this.shape = new JsonShape(Spelling.of(options, request.conversions()), typing);
    }

    private static JsonRecords.Framing framing(ReadRequest request) {
        FileOptions options = request.options();
        String word = request.target().isPresent()
                ? options.flag("array").map(array -> array ? "array" : "nd").orElse("auto")
                : options.choice("format", "auto", "array", "newline_delimited", "nd", "unstructured")
                        .orElse("auto");
        return switch (word) {
            case "auto" -> JsonRecords.Framing.AUTO;
            case "array" -> JsonRecords.Framing.ARRAY;
            default -> JsonRecords.Framing.SEQUENCE;
        };
    }

    /** Samples the files. May be called once. */
    public TextTable open(ObjectStore store, List<StoredObject> objects, long sampleRows) {
        List<Sampled> files = objects.stream()
                .map(object -> sample(new TextFile(store, object, encoding), sampleRows))
                .toList();
        shape.settle();
        List<Field> columns = columns(objects.get(0).location());
        return new TextTable(
                columns,
                files.stream().map(file -> parts(file, columns)).toList(),
                files.stream().map(file -> storedNames(file, columns)).toList());
    }

    /** Only a file with records and a {@code key=value} folder is looked into. */
    private List<String> storedNames(Sampled file, List<Field> columns) {
        List<String> names = new Schema(columns).names();
        if (!spreadsKeys()
                || file.estimatedRows() == 0
                || !file.file().location().contains("=")) {
            return names;
        }
        return names.stream()
                .filter(name -> file.keys().stream().anyMatch(key -> CopyTarget.areAlike(key, name)))
                .toList();
    }

    private Sampled sample(TextFile file, long sampleRows) {
        try (JsonRecords records = new JsonRecords(file, file.whole(), framing)) {
            long rows = 0;
            boolean enough = false;
            while (!enough && records.next(shape::observe)) {
                rows++;
                if (rows == sampleRows || rows % ROWS_BETWEEN_CHECKS == 0) {
                    request.cancellation().run();
                    enough = rows >= sampleRows && !shape.needsMoreRows();
                }
            }
            double share = enough ? (double) records.charactersRead() / (double) file.estimatedLength() : 1;
            return new Sampled(
                    file, records.framing(), Math.max(rows, (long) ((double) rows / share)), shape.endFile());
        }
    }

    private boolean spreadsKeys() {
        return keysAreColumns
                && (shape.isRecord() || shape.isEmpty() || (typing == Typing.DECLARED && shape.hasKeys()));
    }

    private List<Field> columns(String firstFile) {
        if (request.target().isPresent()) {
            return targetColumns(request.target().get(), firstFile);
        }
        if (!only.isEmpty()) {
            return requireRoom(only, firstFile);
        }
        if (shape.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    firstFile + " holds no records, so its columns are unknown. Name them with the option columns.");
        }
        List<Field> inferred = spreadsKeys() ? shape.type().children() : List.of(Field.of(WHOLE_RECORD, shape.type()));
        return request.retyped(inferred, overrides);
    }

    /** A column that no sampled record has is left to its default, if it has one. */
    private List<Field> targetColumns(CopyTarget target, String firstFile) {
        if (!spreadsKeys() || shape.isEmpty()) {
            return requireRoom(target.columns(), firstFile);
        }
        List<Field> present =
                shape.keys().stream().flatMap(key -> target.find(key).stream()).toList();
        if (present.isEmpty() && !shape.keys().isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "No key of " + firstFile + " names a column to fill in " + target.table()
                            + ". To read each record into a single column, give the option records as false.");
        }
        return target.columns().stream()
                .filter(column -> present.isEmpty()
                        || present.contains(column)
                        || !target.selfFilled().contains(column.name()))
                .toList();
    }

    private List<Field> requireRoom(List<Field> columns, String firstFile) {
        if (!spreadsKeys() && columns.size() != 1) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The records of " + firstFile + " are not objects, so they fill one column and not "
                            + columns.size());
        }
        return columns;
    }

    private List<TextTable.Part> parts(Sampled sampled, List<Field> columns) {
        TextFile file = sampled.file();
        List<Supplier<TextFile.Piece>> pieces = sampled.framing() == JsonRecords.Framing.SEQUENCE
                ? file.pieces(new ObjectStarts(), 1)
                : List.of(file::whole);
        return pieces.stream()
                .map(piece -> new TextTable.Part(sampled.estimatedRows() / pieces.size(), wanted -> {
                    Row row = row(wanted, columns);
                    return new Rows(new JsonRecords(file, piece.get(), sampled.framing()), wanted, row);
                }))
                .toList();
    }

    private interface Row {
        void read(JsonParser parser, List<VectorBuilder> columns) throws IOException;
    }

    /** Synchronized, since asking a shape for its elements may make them. */
    private synchronized Row row(List<Field> wanted, List<Field> columns) {
        boolean spreads = spreadsKeys();
        List<JsonValues> readers = wanted.stream()
                .map(field -> new JsonValues(field, spreads ? shape.member(field.name()) : shape, typingOf(field)))
                .toList();
        if (!spreads) {
            return wanted.isEmpty()
                    ? (parser, builders) -> parser.skipChildren()
                    : (parser, builders) -> readers.get(0).read(parser, builders.get(0));
        }
        JsonMembers members = new JsonMembers(wanted, readers, typing, key -> checkSkippable(key, columns));
        return (parser, builders) -> {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                throw new LakehouseException(
                        ErrorCode.INVALID_ARGUMENT,
                        "This record is not an object, as the others are. Give records = false to read each record as"
                                + " one value.");
            }
            members.read(parser, builders::get);
        };
    }

    private Typing typingOf(Field column) {
        return new Schema(overrides).indexOf(column.name()) >= 0 ? Typing.DECLARED : typing;
    }

    private void checkSkippable(String key, List<Field> columns) {
        if (typing == Typing.INFERRED
                && columns.stream().noneMatch(column -> column.name().equals(key))) {
            throw JsonMembers.unexpectedKey(key);
        }
        request.target().ifPresent(target -> {
            Optional<Field> column = target.find(key);
            if (column.isPresent() && CopyTarget.find(columns, key).isEmpty()) {
                throw JsonMembers.unexpectedKey(key);
            }
            if (column.isEmpty() && !target.ignoresExtras() && !target.listed()) {
                throw new LakehouseException(ErrorCode.INVALID_ARGUMENT, target.extraColumnAdvice(key));
            }
        });
    }

    private record Rows(JsonRecords records, List<Field> fields, Row row) implements BatchReader {
        @Override
        public @Nullable Batch next() {
            List<VectorBuilder> columns = fields.stream()
                    .map(field -> VectorBuilder.create(field.type(), Batch.TARGET_SIZE))
                    .toList();
            JsonRecords.Visitor visitor = parser -> row.read(parser, columns);
            long limit = records.charactersRead() + BATCH_CHARACTERS;
            int size = 0;
            while (size < Batch.TARGET_SIZE && records.next(visitor)) {
                size++;
                if (size % 8 == 0 && records.charactersRead() > limit) {
                    break;
                }
            }
            return size == 0
                    ? null
                    : new Batch(columns.stream().map(VectorBuilder::build).toList(), size);
        }

        @Override
        public void close() {
            records.close();
        }
    }

    /** Only between two records can a line that ends in a closing brace come before an opening one. */
    private static final class ObjectStarts implements RecordStarts {
        private byte last;

        @Override
        public void accept(byte next) {
            if (next > ' ' || next < 0) {
                last = next;
            }
        }

        @Override
        public boolean startsRecord(byte next) {
            return last == '}' && next == '{';
        }
    }
}
