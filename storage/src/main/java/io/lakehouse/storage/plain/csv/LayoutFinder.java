package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.csv.FirstRow.Verdict;
import io.lakehouse.storage.plain.stream.TextFile;
import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds out a file's dialect and the place of its table, as far as the options leave them open. */
final class LayoutFinder {
    private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;]*(?:\\R|$)");
    /** This encoding uses only ASCII bytes, so it would pass for UTF-8. */
    private static final String SHIFT_TO_JIS = "\u001b$B";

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
        if (options.encoding.isEmpty() && text.start().contains(SHIFT_TO_JIS)) {
            throw CsvRecords.invalid(file.location() + " seems to be in ISO-2022-JP. Name its encoding with the option"
                    + " encoding, or save it as UTF-8.");
        }
        Matcher hint = EXCEL_HINT.matcher(text.start());
        Optional<String> hinted = hint.lookingAt() ? Optional.of(hint.group(1)) : Optional.empty();
        long firstLine = 1L + options.skip.orElse(hinted.isPresent() ? 1 : 0);
        DialectFinder dialects = new DialectFinder(text, firstLine, options, headers, declaredWidth);
        Head table = options.delimiter.or(() -> hinted).map(dialects::table).orElseGet(dialects::bestTable);
        if (table.rows().isEmpty()) {
            return table.malformed() || !text.complete() || options.header.equals(Optional.of(false))
                    ? Optional.of(unknown(text, table.dialect(), firstLine))
                    : Optional.empty();
        }
        if (options.allowsTitles() && options.skipFooter.isEmpty()) {
            refuseSecondHeader(file, table);
        }
        return Optional.of(layout(text, table, firstLine));
    }

    /** For a file whose start shows nothing; reading it will tell why. */
    private Layout unknown(Head.Text text, Dialect dialect, long firstLine) {
        int width = Math.max(1, declaredWidth);
        Layout.BlankRows blankRows = blankRows(text, width, false);
        return new Layout(
                dialect, List.of(), firstLine, 0, Long.MAX_VALUE, width, width, false, blankRows, List.of(), false);
    }

    private void refuseSecondHeader(TextFile file, Head table) {
        new TitleFinder(headers).secondHeader(table).ifPresent(row -> {
            throw CsvRecords.invalid("This row looks like a header, but more than a title is above it. Give the option"
                            + " skip, as " + (row.line() - 1) + " to start here, or as "
                            + (table.rows().get(0).line() - 1) + " to read it as data.")
                    .at(file.place(row.line()));
        });
    }

    private Layout layout(Head.Text text, Head table, long firstLine) {
        Head.Row first = table.rows().get(0);
        boolean hasHeader = options.header.orElseGet(() -> startsWithHeader(text.file(), table));
        Head body = table.from(hasHeader ? 1 : 0);
        List<Head.Row> data = body.rows();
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
        // Without a header, rows that lack nulls look the same whether or not their writer quotes those too.
        boolean quotesAll =
                hasHeader && !data.isEmpty() && table.rows().stream().allMatch(Head.Row::allQuoted);
        List<String> header = hasHeader ? first.cells().subList(0, width) : List.of();
        return new Layout(
                table.dialect(),
                header,
                hasHeader ? first.line() : firstLine,
                hasHeader ? 1 + options.skipAfterHeader.orElse(0) : 0,
                Long.MAX_VALUE,
                width,
                maxFields,
                options.quotedNulls.orElse(quotesAll && width > 1),
                blankRows(text, width, hasHeader && first.isQuoted(0)),
                spacers(header, body),
                hasHeader && first.cell(0).isEmpty() && numbersRows(body.column(0)));
    }

    private boolean startsWithHeader(TextFile file, Head table) {
        Verdict verdict = headers.verdict(table);
        if (verdict != Verdict.UNSURE) {
            return verdict == Verdict.HEADER;
        }
        Head.Row first = table.rows().get(0);
        String cause;
        if (headers.holdsValues(first)) {
            cause = "holds numbers or dates that may be names";
        } else {
            cause = declaredWidth > 0 ? "names none of the columns" : "is much like those below it";
        }
        throw CsvRecords.invalid("This row " + cause + ", so it could be a header or data. Give the option header, as"
                        + " true or false.")
                .at(file.place(first.line()));
    }

    /**
     * In a single column, an empty line is how programs write a null. But editors add some at the end, unless a quoted
     * header shows a program's work, and Python on Windows may add one to each row.
     */
    private Layout.BlankRows blankRows(Head.Text text, int width, boolean quotedHeader) {
        if (options.skipBlankRows.isPresent()) {
            return options.skipBlankRows.get() ? Layout.BlankRows.SKIPPED : Layout.BlankRows.NULLS;
        }
        if (width > 1 || (text.start().contains("\r\r\n") && !text.start().contains("\""))) {
            return Layout.BlankRows.SKIPPED;
        }
        return quotedHeader ? Layout.BlankRows.NULLS : Layout.BlankRows.NULLS_BEFORE_THE_END;
    }

    private static List<Integer> spacers(List<String> header, Head data) {
        return IntStream.range(0, header.size())
                .filter(i -> header.get(i).isEmpty() && data.column(i).isEmpty())
                .boxed()
                .toList();
    }

    private static boolean numbersRows(List<String> cells) {
        int start = cells.contains("0") ? 0 : 1;
        return !cells.isEmpty()
                && IntStream.range(0, cells.size()).allMatch(i -> cells.get(i).equals(Integer.toString(start + i)));
    }
}
