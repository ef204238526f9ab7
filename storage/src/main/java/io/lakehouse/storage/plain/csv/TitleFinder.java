package io.lakehouse.storage.plain.csv;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Finds the titles and details above a table. Rows are taken for such only above something that is surely a header. */
final class TitleFinder {
    private static final int MAX_TITLE_ROWS = 50;

    private final HeaderFinder headers;

    TitleFinder(HeaderFinder headers) {
        this.headers = headers;
    }

    /** The rows from the table's first on. */
    Head withoutTitles(Head head) {
        int size = head.usualSize();
        int start = belowNarrowTitles(head, size)
                .orElseGet(() -> IntStream.range(1, candidates(head))
                        .filter(index -> isHeaderBelowWideTitles(head, index, size))
                        .findFirst()
                        .orElse(0));
        return head.from(start);
    }

    /** A row further down that looks like a header too, so that either could start the table. */
    Optional<Head.Row> secondHeader(Head table) {
        return IntStream.range(1, candidates(table))
                .filter(index -> startsBlock(table, index) && table.usualSize() > 1)
                .filter(index -> isEvidentHeader(table.from(index)))
                .mapToObj(table.rows()::get)
                .filter(row -> !row.cells().equals(table.rows().get(0).cells()))
                .findFirst();
    }

    private static int candidates(Head head) {
        return Math.min(head.rows().size(), MAX_TITLE_ROWS);
    }

    private OptionalInt belowNarrowTitles(Head head, int size) {
        int widest = head.rows().stream().mapToInt(Head.Row::extent).max().orElse(0);
        for (int i = 0; i < candidates(head); i++) {
            Head.Row row = head.rows().get(i);
            if (row.size() < size || !isMostlyFilled(row, head.from(i))) {
                continue;
            }
            if (i > 0 && isHeaderBelowNarrowTitles(head, i)) {
                return OptionalInt.of(i);
            }
            // A row of details, such as "Account,4711,", ends before the table's last column does.
            if (row.extent() >= widest) {
                break;
            }
        }
        return OptionalInt.empty();
    }

    private static boolean isMostlyFilled(Head.Row row, Head table) {
        int widest = table.rows().stream().mapToInt(Head.Row::filled).max().orElse(0);
        boolean onlyCornerEmpty = row.cell(0).isEmpty() && row.filled() == row.size() - 1;
        return row.filled() * 2 > widest || onlyCornerEmpty;
    }

    private boolean isHeaderBelowNarrowTitles(Head head, int index) {
        Head table = head.from(index);
        Head.Row row = table.rows().get(0);
        List<Head.Row> titles = head.rows().subList(0, index);
        int size = head.usualSize();
        long fitting =
                table.rows().stream().filter(below -> below.size() >= size).count();
        if (fitting * 3 < table.rows().size() * 2L) {
            return false;
        }
        FirstRow evidence = headers.weigh(table);
        if (evidence.values() > 0) {
            return evidence.isSurelyHeader() || headers.declaredNames(row) * 2 > row.filled();
        }
        // With a word such as n/a above numbers, this may be data under a header whose last column has no name.
        Head.Row previous = titles.get(index - 1);
        boolean mayBeData = !row.followsBlank()
                && !headers.holdsNames(row)
                && previous.filled() > 1
                && previous.size() >= size
                && (headers.holdsNames(previous) || row.cells().stream().anyMatch(this::standsForNothing));
        if (headers.declaredNames(row) > 0 || (evidence.isSurelyHeader() && !mayBeData)) {
            return true;
        }
        boolean mostlyNames = row.cells().stream().filter(UsualNames::isName).count() * 2 > row.filled();
        if (mostlyNames && titles.stream().allMatch(title -> title.filled() == 1)) {
            return true;
        }
        return row.filled() == row.extent()
                && table.rows().size() > 1
                && !headers.holdsValues(row)
                && headers.declaredNames(titles.get(0)) == 0
                && (row.followsBlank() || titles.stream().allMatch(TitleFinder::looksLikeTitle));
    }

    private boolean standsForNothing(String cell) {
        return !cell.isEmpty() && headers.sortOf(cell) == CellSort.NOTHING;
    }

    private static boolean looksLikeTitle(Head.Row row) {
        String first = row.cell(0);
        return first.startsWith("#") || (row.filled() == 1 && (row.size() > 1 || first.contains(" ")));
    }

    /** Above a table of one or two columns, a title or a key with its value is as wide as the rows are. */
    private boolean isHeaderBelowWideTitles(Head head, int index, int size) {
        Head table = head.from(index);
        Head.Row row = table.rows().get(0);
        Head titles = head.limit(index);
        if (size == 1) {
            return titles.rows().stream().allMatch(this::isPhrase)
                    && (headers.declaredNames(row) > 0
                            || (UsualNames.areIn(row)
                                    && (row.followsBlank()
                                            || headers.weigh(table).isSurelyHeader())));
        }
        boolean marked = !isMarkedAsTitle(row) && titles.rows().stream().allMatch(TitleFinder::isMarkedAsTitle);
        if (row.size() < size || !(marked || startsBlock(head, index)) || !isEvidentHeader(table)) {
            return false;
        }
        Head.Row top = titles.rows().get(0);
        if (headers.declaredNames(row) > 0 && headers.declaredNames(top) == 0 && (marked || areDetails(titles))) {
            return true;
        }
        if (marked || index == 1) {
            return !headers.holdsNames(top) || (marked && headers.holdsNames(row));
        }
        return areDetails(titles) && headers.holdsValues(top);
    }

    private boolean isPhrase(Head.Row row) {
        return row.cell(0).contains(" ")
                && !UsualNames.endsInName(row.cell(0))
                && !headers.holdsValues(row)
                && headers.declaredNames(row) == 0;
    }

    /** A comment, a key with a colon, or a sentence that commas have cut. */
    private static boolean isMarkedAsTitle(Head.Row row) {
        return looksLikeTitle(row) || row.cell(0).endsWith(":") || (row.paddedCells() > 0 && row.tightCells() == 0);
    }

    /** Keys with values of various kinds, as the rows of a table would not have. */
    private boolean areDetails(Head titles) {
        return titles.rows().stream().allMatch(row -> row.extent() <= 2 && headers.sortOf(row.cell(0)) == CellSort.TEXT)
                && (titles.rows().size() == 1
                        || !headers.sortOf(titles.column(1)).isValue());
    }

    /** Whether a blank row comes before this one, but not after it as in a file with double spacing. */
    private static boolean startsBlock(Head head, int index) {
        List<Head.Row> rows = head.rows();
        return rows.get(index).followsBlank()
                && index + 1 < rows.size()
                && !rows.get(index + 1).followsBlank();
    }

    /** One word above numbers could be a slip in the data, so it takes a second sign. */
    private boolean isEvidentHeader(Head table) {
        Head.Row row = table.rows().get(0);
        FirstRow evidence = headers.weigh(table);
        long known = Math.max(
                headers.declaredNames(row),
                row.cells().stream().filter(UsualNames::isName).count());
        if (evidence.values() > 0) {
            return known > 0 && evidence.hasLabels();
        }
        return known + evidence.names() > 1 || (evidence.names() == 1 && !row.followsBlank());
    }
}
