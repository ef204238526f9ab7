package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.cell.Spelling;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Weighs whether a table's first row holds names or data, by comparing each of its cells with those below. */
final class FirstRow {
    private static final int ROWS_COMPARED = 100;
    private static final int LEAST_TELLING_LENGTH = 3;
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern NEVER_A_NAME = Pattern.compile(
            "[^@\\s]+@[^@\\s]+\\.\\w+|https?://\\S+|\\p{XDigit}{8}(?:-?\\p{XDigit}{4}){4}\\p{XDigit}{8,}");

    enum Verdict {
        HEADER,
        DATA,
        UNSURE
    }

    private enum Vote {
        NAME,
        VALUE,
        /** Odd for a name, though possible: a gap, or a word that comes again below. */
        DOUBT,
        NONE
    }

    private final Head.Row first;
    private final Head below;
    private final Spelling spelling;
    private final Quoting quoting;
    private final List<Vote> votes;

    FirstRow(Head table, Spelling spelling) {
        this.first = table.rows().get(0);
        this.below = table.from(1).limit(ROWS_COMPARED);
        this.spelling = spelling;
        this.quoting = new Quoting(first, below, spelling);
        this.votes = IntStream.range(0, first.size()).mapToObj(this::vote).toList();
    }

    private Vote vote(int column) {
        String cell = first.cell(column);
        List<String> others = below.column(column);
        CellSort own = CellSort.of(cell, spelling);
        CellSort theirs = CellSort.of(others, spelling);
        if (own == CellSort.NOTHING) {
            boolean odd = cell.isEmpty()
                    ? column > 0 && others.size() * 2 > below.rows().size()
                    : theirs.isValue();
            return odd ? Vote.DOUBT : Vote.NONE;
        }
        if (own.isValue()) {
            return (theirs.isValue() && theirs != own) || quoting.marksName(column) ? Vote.NAME : Vote.VALUE;
        }
        if (theirs.isValue()) {
            return Vote.NAME;
        }
        if (isShapedLike(cell, others)) {
            return Vote.VALUE;
        }
        boolean comesAgain = cell.length() >= LEAST_TELLING_LENGTH
                && below.rows().stream()
                        .anyMatch(row ->
                                row.cell(column).equals(cell) && !row.cells().equals(first.cells()));
        return comesAgain ? Vote.DOUBT : Vote.NONE;
    }

    /** As {@code A001} is like {@code A002}, {@code $5} like {@code $30}, and one mail address like another. */
    private static boolean isShapedLike(String cell, List<String> others) {
        String shape = shape(cell);
        return !shape.equals(cell)
                && others.stream().filter(other -> shape(other).equals(shape)).count() * 2 > others.size();
    }

    private static String shape(String cell) {
        return NEVER_A_NAME.matcher(cell).matches() ? "" : DIGITS.matcher(cell).replaceAll("\n");
    }

    /** How many cells cannot be of one kind with those below them. */
    int names() {
        return Collections.frequency(votes, Vote.NAME);
    }

    /** How many cells are like those below them, in more than being text. */
    int values() {
        return Collections.frequency(votes, Vote.VALUE);
    }

    /** Whether the row is a header by evidence, and not just because most files have one. */
    boolean isSurelyHeader() {
        return names() + values() > 0 && verdict() == Verdict.HEADER;
    }

    Verdict verdict() {
        return verdict(startsWithUsualName());
    }

    /** Takes whether one of the cells is known to be a column's name. */
    Verdict verdict(boolean named) {
        if (values() == 0) {
            boolean header = names() > 0 || !votes.contains(Vote.DOUBT) || UsualNames.areIn(first);
            return header ? Verdict.HEADER : Verdict.UNSURE;
        }
        if (names() > values()) {
            return Verdict.HEADER;
        }
        boolean startsWithName = named || votes.get(0) == Vote.NAME;
        return labels().flatMap(labels -> labels.verdict(startsWithName))
                .orElse(startsWithName ? Verdict.UNSURE : Verdict.DATA);
    }

    /** Whether the numbers in the row are years, or count the columns, or at least rise. */
    boolean hasLabels() {
        return labels().flatMap(labels -> labels.verdict(true)).isPresent();
    }

    private Optional<NumberLabels> labels() {
        List<Integer> columns = IntStream.range(0, votes.size())
                .filter(column -> votes.get(column) == Vote.VALUE)
                .boxed()
                .toList();
        return NumberLabels.of(first, below, columns);
    }

    /** In a list of keys and values, such words come further down too. */
    private boolean startsWithUsualName() {
        return UsualNames.isName(first.cell(0)) && below.column(0).stream().noneMatch(UsualNames::isName);
    }
}
