package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.stream.TextFile;
import io.lakehouse.storage.type.Field;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds out a file's dialect and the place of its table, as far as the options leave them open. */
final class LayoutFinder {
    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;]*(?:\\R|$)");

    private final CsvOptions options;
    private final HeaderFinder headers;
    private final int declaredWidth;

    /** The columns are those that the files are known to fill, if any. */
    LayoutFinder(CsvOptions options, List<Field> declared) {
        this.options = options;
        this.headers = new HeaderFinder(options.spelling, declared);
        this.declaredWidth = declared.size();
    }

    /** Empty if the file has no rows at all. */
    Optional<Layout> find(TextFile file) {
        Head.Text text = Head.Text.of(file);
        Matcher hint = EXCEL_HINT.matcher(text.start());
        Optional<String> hinted = hint.lookingAt() ? Optional.of(hint.group(1)) : Optional.empty();
        long firstLine = 1L + options.skip.orElse(hinted.isPresent() ? 1 : 0);
        Head table = options.delimiter
                .or(() -> hinted)
                .map(delimiter -> table(text, delimiter, firstLine))
                .orElseGet(() -> bestTable(text, firstLine));
        if (table.rows().isEmpty()) {
            return table.malformed() || !text.complete() || options.header.equals(Optional.of(false))
                    ? Optional.of(unknown(table.dialect(), firstLine))
                    : Optional.empty();
        }
        return Optional.of(layout(file, table, firstLine));
    }

    /** For a file whose start shows nothing; reading it will tell why. */
    private Layout unknown(Dialect dialect, long firstLine) {
        int width = Math.max(1, declaredWidth);
        return new Layout(dialect, List.of(), firstLine, 0, Long.MAX_VALUE, width, width, false);
    }

    /** The delimiter that gives the most rows of one size. One that leaves the first row whole does not count. */
    private Head bestTable(Head.Text text, long firstLine) {
        Head commas = table(text, DELIMITERS.get(0), firstLine);
        Stream<Head> others = DELIMITERS.stream()
                .skip(1)
                .filter(delimiter -> text.start().contains(delimiter) && delimiter.charAt(0) != options.quote)
                .map(delimiter -> table(text, delimiter, firstLine));
        return Stream.concat(others, Stream.of(commas))
                .filter(table -> !table.rows().isEmpty() && table.rows().get(0).size() > 1)
                .max(Comparator.comparingLong(LayoutFinder::regularRows)
                        .thenComparing(table -> table.usualSize() == declaredWidth)
                        .thenComparingLong(table -> -quotesLeft(table))
                        .thenComparingLong(headers::valueCount)
                        .thenComparingInt(Head::usualSize))
                .orElse(commas);
    }

    /** A wrong delimiter cuts through quoted fields, and leaves their quotes in the cells. */
    private long quotesLeft(Head table) {
        return table.rows().stream()
                .flatMap(row -> row.cells().stream())
                .flatMapToInt(String::chars)
                .filter(character -> character == options.quote)
                .count();
    }

    private static long regularRows(Head table) {
        int size = table.usualSize();
        return table.rows().stream().filter(row -> row.size() == size).count();
    }

    private Head table(Head.Text text, String delimiter, long firstLine) {
        Head head = Head.of(text, options.dialect(delimiter), firstLine);
        if (options.trim.isEmpty() && head.looksPadded()) {
            head = Head.of(text, head.dialect().withPadding(), firstLine);
        }
        if (head.malformed() && options.escape.isEmpty() && text.start().contains("\\" + options.quote)) {
            Head escaped = Head.of(text, head.dialect().withEscape('\\'), firstLine);
            head = escaped.rows().size() > head.rows().size() ? escaped : head;
        }
        boolean mayHaveTitles = options.skip.isEmpty() && options.header.orElse(true);
        return mayHaveTitles ? headers.withoutTitles(head) : head;
    }

    private Layout layout(TextFile file, Head table, long firstLine) {
        Head.Row first = table.rows().get(0);
        boolean hasHeader = options.header
                .or(() -> headers.startsWithHeader(table))
                .orElseThrow(() -> CsvRecords.invalid(
                                "This row names none of the columns, so it could be a header or data. Give the option"
                                        + " header, as true or false.")
                        .at(file.place(first.line())));
        List<Head.Row> data = table.from(hasHeader ? 1 : 0).rows();
        int widest = data.stream().mapToInt(Head.Row::extent).max().orElse(0);
        int width = hasHeader ? Math.min(first.size(), Math.max(first.extent(), widest)) : first.size();
        if (!hasHeader && declaredWidth > 0) {
            width = declaredWidth;
        } else if (!hasHeader && options.nullPadding) {
            width = Math.max(width, widest);
        }
        // A delimiter at the end of every row is a habit; at the end of some, it may be one inside a value.
        int shortest = data.stream().mapToInt(Head.Row::size).min().orElse(0);
        int maxFields = Math.max(Math.max(width, first.size()), data.size() > 1 ? shortest : 0);
        boolean quotesAll = !data.isEmpty() && table.rows().stream().allMatch(Head.Row::allQuoted);
        return new Layout(
                table.dialect(),
                hasHeader ? first.cells().subList(0, width) : List.of(),
                hasHeader ? first.line() : firstLine,
                hasHeader ? 1 + options.skipAfterHeader.orElse(0) : 0,
                Long.MAX_VALUE,
                width,
                maxFields,
                options.quotedNulls.orElse(quotesAll && width > 1));
    }
}
