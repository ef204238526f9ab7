package io.lakehouse.storage.plain.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.cell.Spaces;
import io.lakehouse.storage.plain.stream.TextFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** A cursor over the records of a piece of a file. The fields of the present one lie in a buffer that is reused. */
final class CsvRecords implements AutoCloseable {
    private static final int MAX_RECORD_CHARACTERS = 32 << 20;
    private static final int MAX_FIELDS = 100_000;

    private final TextFile file;
    private final Dialect dialect;
    private final Reader source;
    private final Iterator<Boolean> parsed;
    private long linesBefore;
    private long line;
    private long charactersRead;
    private char[] chars = new char[1024];
    /** Field i lies between entries i and i + 1. */
    private int[] bounds = new int[65];

    private boolean[] quoted = new boolean[64];
    private int size;

    /** Starts at a line of the file, or at the start of the piece if that is later. */
    CsvRecords(TextFile file, TextFile.Piece piece, Dialect dialect, long firstLine) {
        this.file = file;
        this.dialect = dialect;
        this.linesBefore = piece.firstLine() - 1;
        this.source = linesBefore + 1 < firstLine ? skipTo(piece.reader(), firstLine) : piece.reader();
        Reader doubled = dialect.escape() == dialect.quote() ? source : new EscapeTranslator(source, dialect);
        CsvReader.CsvReaderBuilder parser = CsvReader.builder()
                .fieldSeparator(dialect.delimiter())
                .quoteCharacter(dialect.quote())
                .trimWhitespacesAroundQuotes(dialect.padded())
                .allowUnclosedQuote(false)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(MAX_RECORD_CHARACTERS);
        dialect.comment().ifPresent(start -> parser.commentCharacter(start).commentStrategy(CommentStrategy.SKIP));
        this.parsed = parser.build(new Collector(), doubled).iterator();
    }

    private Reader skipTo(Reader reader, long firstLine) {
        BufferedReader lines = new BufferedReader(reader);
        try {
            while (linesBefore + 1 < firstLine && lines.readLine() != null) {
                linesBefore++;
            }
            return lines;
        } catch (IOException e) {
            close(reader);
            throw file.failure(e).at(file.place(linesBefore + 1));
        }
    }

    /** Moves to the next record; false at the end. An empty line is a record with no fields. */
    boolean next() {
        try {
            if (!parsed.hasNext() || !parsed.next()) {
                return false;
            }
        } catch (UncheckedIOException e) {
            throw file.failure(requireNonNull(e.getCause())).at(place(size));
        } catch (CsvParseException e) {
            throw malformed(e.getCause() == null ? e : e.getCause());
        }
        charactersRead += bounds[size] + size;
        return true;
    }

    private LakehouseException malformed(Throwable cause) {
        if (cause instanceof LakehouseException ours) {
            return ours.at(file.place(line));
        }
        String problem = String.valueOf(cause.getMessage());
        String advice;
        if (problem.contains("after closing quote")) {
            advice = "Text follows a closing quote. A quote inside a quoted field must be doubled; for other rules,"
                    + " give the option escape, or quote as ''. The option skip leaves out lines above the table.";
        } else if (problem.contains("Unclosed")) {
            advice = "The quote that opens this field is never closed. If quotes are plain text here, give the option"
                    + " quote as ''.";
        } else {
            advice = "The field is longer than " + MAX_RECORD_CHARACTERS + " characters. Is a quote never closed?";
        }
        return invalid(advice).at(place(size));
    }

    static LakehouseException invalid(String message) {
        return new LakehouseException(ErrorCode.INVALID_ARGUMENT, message);
    }

    /** The line on which the record starts. */
    long line() {
        return line;
    }

    String place(int field) {
        return file.place(line) + ", column " + (field + 1);
    }

    long charactersRead() {
        return charactersRead;
    }

    int size() {
        return size;
    }

    char[] chars() {
        return chars;
    }

    int start(int field) {
        return bounds[field];
    }

    int end(int field) {
        return bounds[field + 1];
    }

    boolean isQuoted(int field) {
        return quoted[field];
    }

    boolean isBlank(int field) {
        return Spaces.skipLeading(chars, start(field), end(field)) == end(field);
    }

    String text(int field) {
        return new String(chars, start(field), end(field) - start(field));
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    @Override
    public void close() {
        close(source);
    }

    private void close(Reader reader) {
        try {
            reader.close();
        } catch (IOException e) {
            throw file.failure(e).at(file.location());
        }
    }

    private final class Collector extends AbstractBaseCsvCallbackHandler<Boolean> {
        @Override
        protected void handleBegin(long startingLine) {
            line = linesBefore + startingLine;
            size = 0;
        }

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean inQuotes) {
            boolean trim = dialect.padded() && !inQuotes;
            int from = trim ? Spaces.skipLeading(buffer, offset, offset + length) : offset;
            int count = (trim ? Spaces.skipTrailing(buffer, from, offset + length) : offset + length) - from;
            if (size == quoted.length || count > chars.length - bounds[size]) {
                grow(bounds[size] + count);
            }
            System.arraycopy(buffer, from, chars, bounds[size], count);
            quoted[size] = inQuotes;
            bounds[size + 1] = bounds[size] + count;
            size++;
        }

        private void grow(int characters) {
            if (size >= MAX_FIELDS || characters > MAX_RECORD_CHARACTERS) {
                throw new LakehouseException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "A row may have " + MAX_FIELDS + " fields and " + MAX_RECORD_CHARACTERS + " characters");
            }
            if (characters > chars.length) {
                chars = Arrays.copyOf(chars, Math.min(MAX_RECORD_CHARACTERS, characters * 2));
            }
            if (size == quoted.length) {
                quoted = Arrays.copyOf(quoted, Math.min(MAX_FIELDS, size * 2));
                bounds = Arrays.copyOf(bounds, quoted.length + 1);
            }
        }

        @Override
        protected Boolean buildRecord() {
            return true;
        }
    }
}
