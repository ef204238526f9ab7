package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.cell.ColumnGuess;
import io.lakehouse.storage.plain.cell.DecimalMark;
import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.stream.TextFile;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the first rows of one file to learn its columns' types and spellings. It refuses a row of units below the
 * header and a row of totals at the end, which would else turn numbers into text or count them twice.
 */
final class Sample {
    private static final int ROWS_BETWEEN_CHECKS = 1_000;
    private static final int MAX_LABEL_LENGTH = 20;
    private static final Pattern TOTAL = Pattern.compile(
            "(?iu)(?:(?:grand|sub)[ -]?)?(?:total[se]?|totaal|sum|summe|gesamt|gesamtsumme|\u5408\u8a08|\u5408\u8ba1"
                    + "|\u0438\u0442\u043e\u0433\u043e) ?:?");

    private final TextFile file;
    private final Layout layout;
    private final CsvOptions options;
    private final List<ColumnGuess> guesses;
    private final boolean[] declared;
    private final boolean[] hasGaps;
    private long estimatedRows;

    /** A row that is observed only once it is known to be data. */
    private record Held(long line, List<String> cells) {}

    /** Takes the type of each column that has one already. */
    Sample(TextFile file, Layout layout, CsvOptions options, List<Optional<DataType>> types) {
        this.file = file;
        this.layout = layout;
        this.options = options;
        // Where semicolons separate, the comma is usually the decimal mark.
        boolean pointIsUsual = options.spelling.mark() == DecimalMark.UNKNOWN
                && !layout.dialect().delimiter().equals(";");
        Spelling spelling = pointIsUsual ? options.spelling.with(DecimalMark.LIKELY_POINT) : options.spelling;
        this.guesses = Stream.generate(() -> new ColumnGuess(spelling))
                .limit(layout.width())
                .toList();
        this.declared = new boolean[layout.width()];
        this.hasGaps = new boolean[layout.width()];
        for (int i = 0; i < declared.length; i++) {
            if (types.get(i).filter(type -> type.kind() == TypeKind.VARCHAR).isPresent()) {
                guesses.get(i).observeText();
            } else {
                declared[i] = types.get(i).isPresent();
            }
        }
    }

    /** Goes past the limit for as long as a spelling is in doubt. */
    void read(long limit, Runnable cancellation) {
        Held first = null;
        Held total = null;
        long rows = 0;
        boolean enough = false;
        try (DataRows data = new DataRows(file, file.whole(), layout, options)) {
            while (!enough && data.next()) {
                if (!data.hasRightWidth()) {
                    if (options.ignoreErrors) {
                        continue;
                    }
                    throw data.wrongWidth();
                }
                if (!options.ignoreErrors && repeatsHeader(data.fields())) {
                    throw CsvRecords.invalid(
                                    "This row repeats the header, as in files that were joined. Read those by a"
                                            + " pattern, or give all_varchar = true to read the row as data.")
                            .at(file.place(data.fields().line()));
                }
                observe(total);
                total = rows > 0 && hasTotalLabel(data.fields()) ? hold(data) : null;
                if (rows == 0) {
                    first = hold(data);
                } else if (total == null) {
                    observe(data);
                }
                rows++;
                if (rows == limit || rows % ROWS_BETWEEN_CHECKS == 0) {
                    cancellation.run();
                    first = observeFirst(first);
                    enough = rows >= limit && guesses.stream().noneMatch(ColumnGuess::needsMoreRows);
                }
            }
            double share = enough ? (double) data.fields().charactersRead() / (double) file.estimatedLength() : 1;
            estimatedRows = Math.max(rows, (long) ((double) rows / share));
        }
        observeFirst(first);
        if (total != null && !enough && options.skipFooter.isEmpty() && isTotal(total.cells())) {
            throw CsvRecords.invalid("The last row looks like a total. Give the option skip_footer, as 1 to leave it"
                            + " out or as 0 to read it as data.")
                    .at(file.place(total.line()));
        }
        observe(total);
        ColumnGuess.settle(guesses);
    }

    ColumnGuess guess(int column) {
        return guesses.get(column);
    }

    long estimatedRows() {
        return estimatedRows;
    }

    private void observe(DataRows data) {
        CsvRecords fields = data.fields();
        for (int i = 0; i < declared.length; i++) {
            ColumnGuess guess = guesses.get(i);
            if (data.isNull(i)) {
                hasGaps[i] = true;
            } else if (declared[i] || !guess.isText()) {
                guess.observe(fields.chars(), fields.start(i), fields.end(i));
            }
        }
    }

    private void observe(@Nullable Held row) {
        for (int i = 0; row != null && i < declared.length; i++) {
            hasGaps[i] |= row.cells().get(i).isEmpty();
            guesses.get(i).observe(row.cells().get(i));
        }
    }

    private @Nullable Held observeFirst(@Nullable Held row) {
        if (row != null && layout.leadingRows() > 0 && options.skipAfterHeader.isEmpty() && isUnits(row.cells())) {
            throw CsvRecords.invalid("This row looks like units or a second header. Give the option"
                            + " skip_after_header, as 1 to leave it out or as 0 to read it as data.")
                    .at(file.place(row.line()));
        }
        observe(row);
        return null;
    }

    private Held hold(DataRows data) {
        List<String> cells = IntStream.range(0, layout.width())
                .mapToObj(i -> data.isNull(i) ? "" : data.fields().text(i).strip())
                .toList();
        return new Held(data.fields().line(), cells);
    }

    private boolean repeatsHeader(CsvRecords fields) {
        List<String> header = layout.header();
        return header.size() > 1
                && fields.size() == header.size()
                && fields.end(0) - fields.start(0) == header.get(0).length()
                && fields.text(0).equals(header.get(0))
                && fields.texts().equals(header)
                && guesses.stream().anyMatch(ColumnGuess::isTyped);
    }

    private static boolean hasTotalLabel(CsvRecords fields) {
        int label = 0;
        while (label < fields.size() && fields.isBlank(label)) {
            label++;
        }
        return label < fields.size()
                && fields.end(label) - fields.start(label) <= MAX_LABEL_LENGTH
                && !Character.isDigit(fields.chars()[fields.start(label)])
                && TOTAL.matcher(fields.text(label).strip()).matches();
    }

    /** A label and numbers, in a row that is unlike the others: it has a new gap, or a word among numbers. */
    private boolean isTotal(List<String> cells) {
        long words = cells.stream().filter(this::isWord).count();
        long filled = cells.stream().filter(cell -> !cell.isEmpty()).count();
        return words == 1
                && filled > 1
                && IntStream.range(0, cells.size())
                        .anyMatch(i -> cells.get(i).isEmpty()
                                ? !hasGaps[i]
                                : isWord(cells.get(i)) && guesses.get(i).isTyped());
    }

    /** Words, and nothing else, above columns of numbers or dates, and nothing above the others. */
    private boolean isUnits(List<String> cells) {
        return cells.size() > 1
                && cells.stream().anyMatch(cell -> !cell.isEmpty())
                && IntStream.range(0, cells.size())
                        .filter(i -> !cells.get(i).isEmpty())
                        .allMatch(i -> guesses.get(i).isTyped()
                                && isWord(cells.get(i))
                                && !Character.isDigit(cells.get(i).charAt(0))
                                && !HeaderFinder.meansNoValue(cells.get(i)));
    }

    private boolean isWord(String cell) {
        return !cell.isEmpty() && !ColumnGuess.isValue(cell, options.spelling);
    }
}
