package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.cell.Spelling;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What quotes tell of a first row: R, Python and our own export put them around the name 2023, but not the number. */
final class Quoting {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[^,;|\"\\t\\r\\n]+");

    private final Head.Row first;
    private final Head below;
    /** Whether any value below has quotes that it does not need, as where a writer quotes all but nulls. */
    private final boolean quotesFreely;
    /** Of two rows that differ in all their quotes, neither is the odd one. */
    private final boolean tellsNothing;

    Quoting(Head.Row first, Head below, Spelling spelling) {
        this.first = first;
        this.below = below;
        this.quotesFreely =
                below.rows().stream().anyMatch(row -> row.quoted().stream().anyMatch(i -> needsNoQuotes(row.cell(i))));
        this.tellsNothing = below.rows().isEmpty()
                || (below.rows().size() == 1
                        && IntStream.range(0, first.size())
                                .anyMatch(i -> isUnlikeThoseBelow(i)
                                        && !CellSort.of(first.cell(i), spelling).isValue()));
    }

    boolean marksName(int column) {
        return !tellsNothing && isUnlikeThoseBelow(column);
    }

    private boolean isUnlikeThoseBelow(int column) {
        if (!needsNoQuotes(first.cell(column))) {
            return false;
        }
        boolean quoted = first.isQuoted(column);
        List<Head.Row> free = below.rows().stream()
                .filter(row -> needsNoQuotes(row.cell(column)))
                .toList();
        return free.isEmpty() ? quoted && !quotesFreely : free.stream().allMatch(row -> row.isQuoted(column) != quoted);
    }

    private static boolean needsNoQuotes(String cell) {
        return NEEDS_NO_QUOTES.matcher(cell).matches() && !NullWords.Word.isOne(cell);
    }
}
