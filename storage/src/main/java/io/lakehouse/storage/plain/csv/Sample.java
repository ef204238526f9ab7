package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.cell.ColumnGuess;
import io.lakehouse.storage.plain.cell.DecimalMark;
import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.stream.TextFile;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the first rows of one file to learn its columns' types and spellings. It refuses rows among them that are no
 * data, such as units or another header, which would else turn numbers into text.
 */
final class Sample {
    private static final int ROWS_BETWEEN_CHECKS = 1_000;
    private static final Pattern RULE = Pattern.compile(":?[-=]+:?");
    private static final Pattern BRACKETED = Pattern.compile("\\(.+\\)|\\[.+]");

    private final TextFile file;
    private final Layout layout;
    private final CsvOptions options;
    private final List<ColumnGuess> guesses;
    private final boolean[] declared;
    private final NullWords nullWords;
    private List<Set<NullWords.Word>> nulls = List.of();
    private long estimatedRows;
    private boolean sawAllRows;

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
        this.nullWords = new NullWords(layout.width());
        for (int i = 0; i < declared.length; i++) {
            if (types.get(i).filter(type -> type.kind() == TypeKind.VARCHAR).isPresent()) {
                guesses.get(i).observeText();
            } else {
                declared[i] = types.get(i).isPresent();
            }
            if (types.get(i).filter(type -> type.kind().isInteger()).isPresent()) {
                guesses.get(i).expectWholeNumbers();
            }
        }
    }

    /** Goes past the limit for as long as a spelling is in doubt. */
    void read(long limit, Runnable cancellation) {
        Footer footer = new Footer(layout, options.spelling);
        Held first = null;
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
                refuseHeader(data);
                footer.observe(data);
                if (rows == 0) {
                    first = hold(data);
                } else {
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
        settle();
        sawAllRows = !enough;
        if (sawAllRows) {
            refuse(footer, cancellation);
        }
    }

    private void settle() {
        ColumnGuess.settle(guesses);
        nulls = nullWords.settle(
                column -> declared[column] || guesses.get(column).isTyped());
        for (int i = 0; i < declared.length; i++) {
            if (nullWords.holdsText(i, nulls.get(i))) {
                guesses.get(i).observeText();
            }
        }
    }

    /** Fails if the rows that the footer was shown last are no data. */
    void refuse(Footer footer, Runnable cancellation) {
        if (options.skipFooter.isEmpty() && footer.isSuspect()) {
            try (DataRows all = new DataRows(file, file.whole(), layout, options)) {
                footer.check(all, column -> guesses.get(column).spelling(), cancellation);
            }
        }
    }

    boolean sawAllRows() {
        return sawAllRows;
    }

    ColumnGuess guess(int column) {
        return guesses.get(column);
    }

    /** The words that are null in a column, besides those of the options. */
    Set<NullWords.Word> nulls(int column) {
        return options.givesNullTexts ? Set.of() : nulls.get(column);
    }

    long estimatedRows() {
        return estimatedRows;
    }

    private void observe(DataRows data) {
        CsvRecords fields = data.fields();
        for (int i = 0; i < declared.length; i++) {
            ColumnGuess guess = guesses.get(i);
            if (holdsValue(data, i) && (declared[i] || !guess.isText())) {
                guess.observe(fields.chars(), fields.start(i), fields.end(i));
            }
        }
    }

    private boolean holdsValue(DataRows data, int column) {
        return !data.isNull(column) && (options.givesNullTexts || !nullWords.observe(data.fields(), column));
    }

    private Held hold(DataRows data) {
        List<String> cells = IntStream.range(0, layout.width())
                .mapToObj(i -> holdsValue(data, i) ? data.fields().text(i).strip() : "")
                .toList();
        return new Held(data.fields().line(), cells);
    }

    private @Nullable Held observeFirst(@Nullable Held row) {
        if (row == null) {
            return null;
        }
        if (layout.leadingRows() > 0 && options.skipAfterHeader.isEmpty() && isSecondHeader(row.cells())) {
            throw CsvRecords.invalid("This row looks like units or a second header. Give the option"
                            + " skip_after_header, as 1 to leave it out or as 0 to read it as data. If it is the"
                            + " header, give skip as " + (row.line() - 1) + ".")
                    .at(file.place(row.line()) + ", column " + (firstMisfit(row.cells()) + 1));
        }
        for (int i = 0; i < declared.length; i++) {
            guesses.get(i).observe(row.cells().get(i));
        }
        return null;
    }

    private int firstMisfit(List<String> cells) {
        return IntStream.range(0, cells.size())
                .filter(i -> guesses.get(i).isTyped() && !cells.get(i).isEmpty())
                .findFirst()
                .orElse(0);
    }

    /** A rule of dashes, or words and no values, with some of them above columns of numbers or dates. */
    private boolean isSecondHeader(List<String> cells) {
        if (cells.size() < 2 || cells.stream().anyMatch(cell -> sortOf(cell).isValue())) {
            return false;
        }
        List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
        if (filled.size() > 1 && filled.stream().allMatch(RULE.asMatchPredicate())) {
            return filled.stream().anyMatch(cell -> cell.length() > 1) && hasTypedColumn();
        }
        List<String> words =
                cells.stream().filter(cell -> sortOf(cell) == CellSort.TEXT).toList();
        List<String> aboveValues = IntStream.range(0, cells.size())
                .filter(i -> guesses.get(i).isTyped())
                .mapToObj(cells::get)
                .filter(cell -> words.contains(cell) && !Character.isDigit(cell.charAt(0)))
                .toList();
        // With text in its other columns, the row may be data with a remark in place of a number.
        return !aboveValues.isEmpty()
                && (aboveValues.size() == words.size()
                        || aboveValues.stream().distinct().count() > 1
                        || aboveValues.stream().anyMatch(UsualNames::isName)
                        || aboveValues.stream().anyMatch(BRACKETED.asMatchPredicate()));
    }

    private void refuseHeader(DataRows data) {
        if (options.ignoreErrors) {
            return;
        }
        if (repeatsHeader(data.fields()) && (hasTypedColumn() || options.header.isEmpty())) {
            throw CsvRecords.invalid("This row repeats the header, as in files that were joined. Read those by a"
                            + " pattern. To read the row as data, give the option header as true, and make its"
                            + " columns text, as all_varchar does.")
                    .at(file.place(data.fields().line()));
        }
        if (data.followsBlank() && options.allowsTitles() && options.skipFooter.isEmpty() && startsTable(data)) {
            throw CsvRecords.invalid("This row looks like the header of another table. Give the option skip, as "
                            + (data.fields().line() - 1) + " to start here, or skip_footer, as the number of rows to"
                            + " leave out at the end or as 0 to read all as data.")
                    .at(file.place(data.fields().line()));
        }
    }

    private boolean repeatsHeader(CsvRecords fields) {
        List<String> header = layout.header();
        int last = header.size() - 1;
        return header.size() > 1
                && fields.size() == header.size()
                && fields.end(last) - fields.start(last) == header.get(last).length()
                && fields.text(last).equals(header.get(last))
                && fields.text(0).replace("\ufeff", "").equals(header.get(0))
                && fields.texts().subList(1, last).equals(header.subList(1, last));
    }

    private boolean startsTable(DataRows data) {
        List<String> cells = data.cells();
        return hasTypedColumn()
                && cells.stream().allMatch(cell -> sortOf(cell) == CellSort.TEXT)
                && cells.stream().anyMatch(UsualNames::isName);
    }

    private boolean hasTypedColumn() {
        return guesses.stream().anyMatch(ColumnGuess::isTyped);
    }

    private CellSort sortOf(String cell) {
        return CellSort.of(cell, options.spelling);
    }
}
