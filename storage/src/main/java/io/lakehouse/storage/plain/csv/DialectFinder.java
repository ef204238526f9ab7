package io.lakehouse.storage.plain.csv;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tries dialects on the start of one file, and gives its table as the best of them cuts it. */
final class DialectFinder {
    private static final String COMMA = ",";
    /** The last is Hive's. */
    private static final List<String> OTHER_DELIMITERS = List.of(";", "\t", "|", "\u0001");

    private static final List<String> RARE_DELIMITERS = List.of(" ", "^", "~");
    private static final Pattern UNCUT = Pattern.compile("[;\\t|]|,\\S");
    private static final Pattern IN_APOSTROPHES = Pattern.compile("'[^']*'");
    private static final int ROWS_COMPARED = 10;

    private final Head.Text text;
    private final long firstLine;
    private final CsvOptions options;
    private final HeaderFinder headers;
    private final int declaredWidth;

    /** The width is that of the columns to fill, or 0. */
    DialectFinder(Head.Text text, long firstLine, CsvOptions options, HeaderFinder headers, int declaredWidth) {
        this.text = text;
        this.firstLine = firstLine;
        this.options = options;
        this.headers = headers;
        this.declaredWidth = declaredWidth;
    }

    /** The delimiter that gives the most rows of one size. One that leaves the first row whole does not count. */
    Head bestTable() {
        Head commas = table(COMMA);
        Optional<Head> best = Stream.concat(tables(OTHER_DELIMITERS), Stream.of(commas))
                .filter(table -> !table.rows().isEmpty() && table.rows().get(0).size() > 1)
                .max(Comparator.comparingLong(DialectFinder::regularRows)
                        .thenComparing(table -> table.usualSize() == declaredWidth)
                        .thenComparingLong(table -> -quotesLeft(table))
                        .thenComparingLong(table -> -uncutCells(table))
                        .thenComparingLong(this::valueCount)
                        .thenComparingInt(Head::usualSize));
        if (best.isPresent()) {
            return mayBeOneColumn(best.get()) ? oneColumnOrTitled(best.get()) : best.get();
        }
        return tables(RARE_DELIMITERS)
                .filter(table -> isEvidentlyCut(table, commas))
                .findFirst()
                .or(() -> oneColumnWithCommas(commas))
                .orElse(commas);
    }

    private Stream<Head> tables(List<String> delimiters) {
        return delimiters.stream()
                .filter(delimiter -> text.start().contains(delimiter) && delimiter.charAt(0) != options.quote)
                .map(this::table);
    }

    /** The rows from the table's first on. */
    Head table(String delimiter) {
        Head head = head(options.dialect(delimiter));
        if (!options.givesQuote && startsInApostrophes(head)) {
            Head quoted = head(head.dialect().withQuote('\''));
            head = quoted.malformed() ? head : quoted;
        }
        if (options.trim.isEmpty() && head.looksPadded()) {
            head = head(head.dialect().withPadding());
        }
        if (head.malformed() && options.escape.isEmpty() && text.start().contains("\\" + options.quote)) {
            Head escaped = head(head.dialect().withEscape('\\'));
            head = escaped.rows().size() > head.rows().size() ? escaped : head;
        }
        return options.allowsTitles() ? new TitleFinder(headers).withoutTitles(head) : head;
    }

    private Head head(Dialect dialect) {
        return Head.of(text, dialect, firstLine);
    }

    private static boolean startsInApostrophes(Head head) {
        return head.rows().stream()
                .limit(1)
                .anyMatch(row -> row.size() > 1
                        && !row.isQuoted(0)
                        && row.cells().stream().allMatch(IN_APOSTROPHES.asMatchPredicate()));
    }

    private static long regularRows(Head table) {
        int size = table.usualSize();
        return table.rows().stream().filter(row -> row.size() == size).count();
    }

    /** A wrong delimiter cuts through quoted fields, and leaves their quotes in the cells. */
    private long quotesLeft(Head table) {
        return table.rows().stream()
                .flatMap(row -> row.cells().stream())
                .flatMapToInt(String::chars)
                .filter(character -> character == options.quote)
                .count();
    }

    /** It also leaves the right one in them. A comma in a number or before a space is no sign of that. */
    private long uncutCells(Head table) {
        return firstCells(table)
                .filter(cell ->
                        UNCUT.matcher(cell).find() && !headers.sortOf(cell).isValue())
                .count();
    }

    private long valueCount(Head table) {
        return firstCells(table).filter(cell -> headers.sortOf(cell).isValue()).count();
    }

    private static Stream<String> firstCells(Head table) {
        return table.limit(ROWS_COMPARED).rows().stream().flatMap(row -> row.cells().stream());
    }

    /** A rare delimiter is more often part of the text of a single column. */
    private boolean isEvidentlyCut(Head table, Head uncut) {
        if (table.malformed()
                || table.rows().isEmpty()
                || table.usualSize() == 1
                || regularRows(table) < table.rows().size()) {
            return false;
        }
        if (uncut.rows().isEmpty() || headers.declaredNames(table.rows().get(0)) > 1) {
            return true;
        }
        // A name of several words may stand above phrases that hold numbers, as addresses and dates do.
        boolean mayBePhrases = table.dialect().delimiter().equals(" ")
                && table.rows().get(0).cells().stream()
                                .filter(UsualNames::isName)
                                .count()
                        <= 2;
        return !mayBePhrases && headers.weigh(table).isSurelyHeader();
    }

    /** Whether a lone cell was taken for a title, right above a row that nothing shows to be a header. */
    private boolean mayBeOneColumn(Head table) {
        Head.Row first = table.rows().get(0);
        if (first.line() == firstLine || first.followsBlank() || headers.holdsNames(first)) {
            return false;
        }
        Head.Row top = head(table.dialect()).rows().get(0);
        return top.size() == 1
                && top.line() + 1 == first.line()
                && !top.cell(0).startsWith("#")
                && !headers.weigh(table).isSurelyHeader();
    }

    /** Tells {@code full name} above {@code Smith, John} from a title above two columns. */
    private Head oneColumnOrTitled(Head table) {
        Head.Row top = head(table.dialect()).rows().get(0);
        boolean prose = table.dialect().padded();
        if (prose && isName(top)) {
            return wholeLines("\t");
        }
        if (prose || isName(top)) {
            throw CsvRecords.invalid("This line could be a title, or the name of a single column whose values hold '"
                            + table.dialect().shownDelimiter() + "'. Give the option skip as " + top.line()
                            + " for a title, or the option delimiter as a character that the file lacks.")
                    .at(text.file().place(top.line()));
        }
        return table;
    }

    /** A single column has no delimiter, so people and spreadsheets leave its commas unquoted. */
    private Optional<Head> oneColumnWithCommas(Head commas) {
        if (commas.usualSize() == 1 || commas.malformed()) {
            return Optional.empty();
        }
        Head.Row top = commas.rows().get(0);
        Head data = commas.from(1);
        if (commas.dialect().padded() && isName(top)) {
            return Optional.of(wholeLines("\t"));
        }
        Head lines = wholeLines(";");
        boolean fractions = lines.usualSize() == 1
                && !lines.rows().isEmpty()
                && regularRows(data) * 2 >= data.rows().size()
                && headers.sortOf(lines.from(1).column(0)) == CellSort.NUMBER
                && (isName(top) || !top.cell(0).contains(" "));
        return fractions ? Optional.of(lines) : Optional.empty();
    }

    private Head wholeLines(String absentDelimiter) {
        return head(options.dialect(absentDelimiter));
    }

    private boolean isName(Head.Row row) {
        return headers.declaredNames(row) > 0 || UsualNames.endsInName(row.cell(0));
    }
}
