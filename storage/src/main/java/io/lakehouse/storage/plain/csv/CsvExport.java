package io.lakehouse.storage.plain.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.cell.Spaces;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.stream.Export;
import io.lakehouse.storage.plain.stream.TextOutput;
import io.lakehouse.storage.text.JsonText;
import io.lakehouse.storage.text.ValueText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes CSV that reads back as the same values: an empty string is in quotes, and a null is not. */
public final class CsvExport implements Export {
    private static final int MOST_HELD_ROWS = 10_000;
    private static final Pattern LIKE_A_VALUE = Pattern.compile("(?is)[-+.(]?\\d.*|true|false");

    private final String nullText;
    private final boolean guardsFormulas;
    private final char decimalMark;
    private final ZoneId zone;
    private final boolean[] alwaysQuoted;
    /** The column that marks a row of nulls as more than a blank one, by a pair of quotes; or -1. */
    private final int nullRowMarker;

    /** Whether such a row has no column to mark it in, and the statement has not asked for empty nulls all the same. */
    private final boolean refusesNullRows;

    private final @Nullable String[] cells;
    private final boolean[] quoted;
    private final TextOutput output;
    private final CsvWriter writer;
    private @Nullable List<String> header;

    /**
     * In a single column a null is an empty line, and a reader keeps those at the end only below a quoted header. So
     * the first rows are held back, and the header is in quotes unless they show that there is no need.
     */
    private final boolean headerMarksNulls;

    private final List<Batch> held = new ArrayList<>();
    private int heldRows;
    private boolean endsBlank;

    /**
     * Asks for the file only after taking its options.
     *
     * @param usualDelimiter what the file's name suggests
     */
    public CsvExport(Supplier<TextOutput> file, Schema schema, FileOptions options, ZoneId zone, char usualDelimiter) {
        this.zone = zone;
        nullText = options.text("nullstr").orElse("");
        guardsFormulas = options.flag("escape_formulas").orElse(true);
        decimalMark = options.choice("decimal_separator", ".", ",").orElse(".").charAt(0);
        header = options.flag("header").orElse(true) ? schema.names() : null;
        alwaysQuoted = forcedQuotes(options, schema);
        headerMarksNulls = schema.size() == 1 && header != null && nullText.isEmpty();
        nullRowMarker = IntStream.range(0, schema.size())
                .filter(i -> !headerMarksNulls
                        && nullText.isEmpty()
                        && !isText(schema.field(i).type()))
                .findFirst()
                .orElse(-1);
        refusesNullRows = nullRowMarker < 0
                && !headerMarksNulls
                && options.text("nullstr").isEmpty();
        cells = new String[schema.size()];
        quoted = new boolean[schema.size()];
        CsvWriter.CsvWriterBuilder builder = dialect(options, usualDelimiter);
        Charset charset = options.encoding().orElse(UTF_8);
        if (!charset.canEncode()) {
            throw options.invalid("encoding", "names one that can only be read");
        }
        boolean mark = options.flag("bom").orElse(false) && !charset.equals(StandardCharsets.UTF_16);
        output = file.get();
        Writer text = new OutputStreamWriter(output.stream(), charset.newEncoder());
        try {
            text.write(mark ? "\ufeff" : "");
        } catch (IOException e) {
            output.close();
            throw output.failure(e);
        }
        writer = builder.build(text);
    }

    private CsvWriter.CsvWriterBuilder dialect(FileOptions options, char usualDelimiter) {
        char delimiter = options.character("delimiter").orElse(usualDelimiter);
        char quote = options.character("quote").orElse('"');
        CsvOptions.requireDistinct(options, String.valueOf(delimiter), quote);
        if (options.character("escape").orElse(quote) != quote) {
            throw options.invalid("escape", "can only be the quote, which is doubled");
        }
        if (nullText.chars()
                .anyMatch(found -> found == delimiter || found == quote || found == '\n' || found == '\r')) {
            throw options.invalid("nullstr", "cannot hold the delimiter, the quote or a line break");
        }
        boolean windows = options.choice("new_line", "\\n", "\\r\\n", "\n", "\r\n")
                .filter(end -> end.equals("\\r\\n") || end.equals("\r\n"))
                .isPresent();
        return CsvWriter.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote)
                .commentCharacter(delimiter == '#' || quote == '#' || nullText.startsWith("#") ? '\0' : '#')
                .lineDelimiter(windows ? LineDelimiter.CRLF : LineDelimiter.LF)
                .quoteStrategy(new QuoteStrategy() {
                    @Override
                    public boolean quoteEmpty(int line, int field) {
                        return true;
                    }

                    @Override
                    public boolean quoteValue(int line, int field, String value) {
                        return quoted[field];
                    }
                });
    }

    private static boolean[] forcedQuotes(FileOptions options, Schema schema) {
        boolean[] forced = new boolean[schema.size()];
        for (String name : options.list("force_quote")) {
            if (name.equals("*")) {
                Arrays.fill(forced, true);
            } else if (schema.indexOf(name) >= 0) {
                forced[schema.indexOf(name)] = true;
            } else {
                throw options.invalid("force_quote", "names '" + name + "', which is not a column");
            }
        }
        return forced;
    }

    private static boolean isText(DataType type) {
        return type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY;
    }

    @Override
    public void write(Batch batch) {
        held.add(batch.flatten());
        heldRows += batch.size();
        if (!headerMarksNulls || header == null || heldRows > MOST_HELD_ROWS) {
            writeHeld(headerMarksNulls);
        }
    }

    private void writeHeld(boolean quotesHeader) {
        try {
            if (header != null) {
                writeHeader(header, quotesHeader);
                header = null;
            }
            for (Batch batch : held) {
                for (int row = 0; row < batch.size(); row++) {
                    writeRow(batch.columns(), row);
                }
            }
        } catch (UncheckedIOException e) {
            throw output.failure(requireNonNull(e.getCause()));
        }
        held.clear();
        heldRows = 0;
    }

    private boolean heldEndsInNull() {
        return held.stream()
                .filter(batch -> batch.size() > 0)
                .reduce((earlier, later) -> later)
                .filter(batch -> batch.columns().get(0).isNull(batch.size() - 1))
                .isPresent();
    }

    /** A name such as 2023 is quoted where its values are not, so that a reader can tell them apart. */
    private void writeHeader(List<String> names, boolean inQuotes) {
        for (int i = 0; i < cells.length; i++) {
            setText(i, names.get(i));
            quoted[i] |= inQuotes
                    || (!alwaysQuoted[i] && LIKE_A_VALUE.matcher(names.get(i)).matches());
        }
        writer.writeRecord(cells);
    }

    private void writeRow(List<Vector> columns, int row) {
        boolean allNull = true;
        for (int i = 0; i < cells.length; i++) {
            Vector column = columns.get(i);
            if (column.isNull(row)) {
                cells[i] = nullText.isEmpty() ? null : nullText;
                quoted[i] = false;
                continue;
            }
            allNull = false;
            String text = format(column, row);
            if (isText(column.type())) {
                setText(i, text);
            } else {
                cells[i] = text;
                quoted[i] = text.equals(nullText);
            }
            quoted[i] |= alwaysQuoted[i];
        }
        endsBlank = allNull && refusesNullRows;
        if (endsBlank && cells.length > 1) {
            throw blankRow("A row has null in every column, and all columns are text");
        }
        if (allNull && nullRowMarker >= 0) {
            cells[nullRowMarker] = "";
        }
        writer.writeRecord(cells);
    }

    private static LakehouseException blankRow(String cause) {
        return CsvRecords.invalid(cause + ", so it would be read back as a blank row and skipped. Give the option NULL,"
                + " such as '\\N', here and when reading. NULL '' writes it as a blank row all the same, which is read"
                + " with skip_blank_rows = false.");
    }

    /** Quotes whatever a reader might trim, take for null, or cut at a delimiter that it guesses. */
    private void setText(int field, String text) {
        String cell = guardsFormulas ? Formulas.guard(text) : text;
        cells[field] = cell;
        quoted[field] = cell.isEmpty()
                || cell.equals(nullText)
                || NullWords.Word.isOne(cell)
                || Spaces.isSpace(cell.charAt(0))
                || Spaces.isSpace(cell.charAt(cell.length() - 1))
                || cell.charAt(0) == '\ufeff'
                || cell.indexOf(';') >= 0
                || cell.indexOf('\t') >= 0
                || ((cells.length == 1 || header != null) && cell.indexOf('|') >= 0);
    }

    private String format(Vector column, int row) {
        DataType type = column.type();
        TypeKind kind = type.kind();
        if (kind == TypeKind.VARCHAR) {
            return ((BytesVector) column).string(row);
        }
        if (kind.isNested()) {
            return JsonText.format(type, column.value(row), zone);
        }
        String text = ValueText.format(type, column.value(row), zone);
        return kind.isNumeric() ? text.replace('.', decimalMark) : text;
    }

    @Override
    public void finish() {
        writeHeld(headerMarksNulls && heldEndsInNull());
        if (endsBlank) {
            throw blankRow("The last row is null, and the file has one column of text and no header");
        }
        try {
            writer.close();
        } catch (UncheckedIOException e) {
            throw output.failure(requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw output.failure(e);
        }
        output.finish();
    }

    @Override
    public void close() {
        output.close();
    }
}
