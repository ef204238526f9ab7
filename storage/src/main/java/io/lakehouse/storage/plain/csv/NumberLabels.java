package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.csv.FirstRow.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Numbers in a first row that may be the names of their columns: {@code region,2023,2024}, or pandas' {@code ,0,1}. */
final class NumberLabels {
    private static final Predicate<String> NUMBER =
            Pattern.compile("\\d{1,9}(?:\\.\\d{1,9})?").asMatchPredicate();
    private static final Predicate<String> YEAR =
            Pattern.compile("(?:19|20)\\d\\d").asMatchPredicate();
    private static final Predicate<String> FRACTION =
            Pattern.compile("-?\\d*[.,]\\d.*").asMatchPredicate();
    private static final Predicate<String> WORDS = Pattern.compile("\\D+").asMatchPredicate();
    private static final int MOST_YEARS_APART = 10;
    /** So many numbers are rarely evenly spaced by chance. */
    private static final int SHORT_SERIES = 3;
    /** So many rarely count from 1 by chance, even in a made-up example. */
    private static final int LONG_SERIES = 5;

    private static final int CERTAIN_SERIES = 8;

    private final Head.Row first;
    private final Head below;
    private final List<Integer> columns;
    private final List<Double> numbers;

    private NumberLabels(Head.Row first, Head below, List<Integer> columns) {
        this.first = first;
        this.below = below;
        this.columns = columns;
        this.numbers = numbers(first, columns);
    }

    /** Empty unless the first row has plain numbers in all of these columns. */
    static Optional<NumberLabels> of(Head.Row first, Head below, List<Integer> columns) {
        return numbers(first, columns).isEmpty()
                ? Optional.empty()
                : Optional.of(new NumberLabels(first, below, columns));
    }

    private static List<Double> numbers(Head.Row row, List<Integer> columns) {
        List<String> cells = columns.stream().map(row::cell).toList();
        return cells.stream().allMatch(NUMBER)
                ? cells.stream().map(Double::valueOf).toList()
                : List.of();
    }

    /**
     * Empty if the numbers show nothing.
     *
     * @param named whether the row starts with a column's name
     */
    Optional<Verdict> verdict(boolean named) {
        if (areYears()) {
            return Optional.of(named ? Verdict.HEADER : ofYears());
        }
        if (named && numbers.size() > 1 && steps(numbers).allMatch(step -> step > 0)) {
            return Optional.of(Verdict.HEADER);
        }
        boolean counts = numbers.get(0) <= 1
                && columns.stream().map(first::cell).noneMatch(FRACTION)
                && steps(numbers).allMatch(step -> step == 1);
        return counts ? ofCount() : Optional.empty();
    }

    private boolean areYears() {
        boolean roundAmount = numbers.size() == 1 && numbers.get(0) % 100 == 0;
        return !roundAmount
                && columns.stream().map(first::cell).allMatch(YEAR)
                && (steps(numbers).allMatch(step -> step > 0) || steps(numbers).allMatch(step -> step < 0));
    }

    private Verdict ofYears() {
        List<String> cells = cellsBelow();
        if (cells.stream().filter(YEAR).count() * 2 > cells.size()) {
            boolean standsOut = numbers.size() >= SHORT_SERIES && isEven(numbers) && !isEven(nextRow());
            return standsOut ? Verdict.HEADER : Verdict.DATA;
        }
        boolean series = numbers.size() > 1 && steps(numbers).allMatch(step -> Math.abs(step) <= MOST_YEARS_APART);
        if (series || hasCorner()) {
            return Verdict.HEADER;
        }
        return cells.isEmpty() ? Verdict.DATA : Verdict.UNSURE;
    }

    /** The numbers count from 0, as pandas names columns, or from 1. */
    private Optional<Verdict> ofCount() {
        boolean fromZero = numbers.get(0) == 0;
        if (hasCorner() && (numbers.size() > 1 || (fromZero && first.cell(0).isEmpty()))) {
            return Optional.of(Verdict.HEADER);
        }
        if (below.rows().isEmpty()) {
            return Optional.empty();
        }
        if (numbers.size() >= CERTAIN_SERIES && !isEven(nextRow())) {
            return Optional.of(Verdict.HEADER);
        }
        if (!fromZero || numbers.size() < first.size()) {
            return Optional.of(Verdict.UNSURE).filter(unsure -> numbers.size() >= LONG_SERIES && !isEven(nextRow()));
        }
        boolean series = numbers.size() >= SHORT_SERIES;
        boolean fractions = numbers.size() > 1 && areAll(cellsBelow(), FRACTION);
        if ((series && fractions) || columns.stream().anyMatch(column -> areAll(below.column(column), WORDS))) {
            return Optional.of(Verdict.HEADER);
        }
        boolean countsOn = !nextRow().isEmpty() && steps(nextRow()).allMatch(step -> step == 1);
        return Optional.of(Verdict.UNSURE).filter(unsure -> fractions || (series && !countsOn));
    }

    /** Whether the first cell is unlike all below it: empty above none that are, or in lower case above capitals. */
    private boolean hasCorner() {
        String corner = first.cell(0);
        List<String> cells = below.column(0);
        return corner.isEmpty()
                ? !cells.isEmpty() && cells.size() == below.rows().size()
                : Character.isLowerCase(corner.charAt(0))
                        && areAll(cells, cell -> Character.isUpperCase(cell.charAt(0)));
    }

    private List<String> cellsBelow() {
        return columns.stream().flatMap(column -> below.column(column).stream()).toList();
    }

    private List<Double> nextRow() {
        return below.rows().isEmpty() ? List.of() : numbers(below.rows().get(0), columns);
    }

    private static boolean areAll(List<String> cells, Predicate<String> test) {
        return !cells.isEmpty() && cells.stream().allMatch(test);
    }

    private static boolean isEven(List<Double> series) {
        return steps(series).distinct().count() == 1;
    }

    private static DoubleStream steps(List<Double> series) {
        return IntStream.range(1, series.size()).mapToDouble(i -> series.get(i) - series.get(i - 1));
    }
}
