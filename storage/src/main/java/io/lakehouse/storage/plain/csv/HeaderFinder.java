package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.cell.ColumnGuess;
import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.option.CopyTarget;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a table's header from the titles above it and the data below it. */
final class HeaderFinder {
    private static final int MAX_TITLE_ROWS = 50;
    private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
    private static final Pattern NO_VALUE = Pattern.compile("(?i)#?n/?a|null|none|nil|nan|\\\\N|[-?.]+|#.*[!?]");

    private final Spelling spelling;
    private final List<Field> declared;

    /** The columns are those that the file is known to fill, if any. */
    HeaderFinder(Spelling spelling, List<Field> declared) {
        this.spelling = spelling;
        this.declared = declared;
    }

    /** The rows from the table's first on. Rows are taken for titles only above something that is surely a header. */
    Head withoutTitles(Head head) {
        List<Head.Row> rows = head.rows();
        int size = head.usualSize();
        int widest = rows.stream().mapToInt(Head.Row::extent).max().orElse(0);
        for (int i = 0; i < Math.min(rows.size(), MAX_TITLE_ROWS); i++) {
            Head.Row row = rows.get(i);
            if (row.size() < size || !isMostlyFilled(row, head.from(i))) {
                continue;
            }
            if (i > 0 && isHeaderBelowTitles(head, i)) {
                return head.from(i);
            }
            // A row of details, such as "Account,4711,", ends before the table's last column does.
            if (row.extent() >= widest) {
                break;
            }
        }
        return head;
    }

    private static boolean isMostlyFilled(Head.Row row, Head table) {
        int widest = table.rows().stream().mapToInt(Head.Row::filled).max().orElse(0);
        boolean onlyCornerEmpty = row.cells().get(0).isEmpty() && row.filled() == row.size() - 1;
        return row.filled() * 2 > widest || onlyCornerEmpty;
    }

    private boolean isHeaderBelowTitles(Head head, int index) {
        Head table = head.from(index);
        Head.Row row = table.rows().get(0);
        List<Head.Row> titles = head.rows().subList(0, index);
        long fitting = table.rows().stream()
                .filter(below -> below.size() >= head.usualSize())
                .count();
        if (fitting * 3 < table.rows().size() * 2L || (holdsValues(row) && !namesYears(row))) {
            return false;
        }
        // A word such as n/a above numbers is one of them, and the row before it may be the header.
        boolean hasGap = row.cells().stream().anyMatch(HeaderFinder::meansNoValue);
        if (namesDeclaredColumn(row) || (topsValues(table) && (!hasGap || row.followsBlank()))) {
            return true;
        }
        return row.filled() == row.extent()
                && table.rows().size() > 1
                && !namesDeclaredColumn(titles.get(0))
                && (row.followsBlank() || titles.stream().allMatch(HeaderFinder::looksLikeTitle));
    }

    static boolean meansNoValue(String cell) {
        return NO_VALUE.matcher(cell).matches();
    }

    private static boolean looksLikeTitle(Head.Row row) {
        String first = row.cells().get(0);
        return first.startsWith("#") || (row.filled() == 1 && (row.size() > 1 || first.contains(" ")));
    }

    /** Whether the first row holds names; empty if that cannot be told, and a wrong guess would lose or add a row. */
    Optional<Boolean> startsWithHeader(Head table) {
        Head.Row first = table.rows().get(0);
        if (declared.isEmpty()) {
            return Optional.of(!holdsValues(first) || topsValues(table) || namesYears(first));
        }
        long named = first.cells().stream().filter(this::isDeclared).count();
        if (named * 2 > first.filled() || (named > 0 && !holdsValues(first))) {
            return Optional.of(true);
        }
        if (holdsValues(first) || first.filled() < Math.min(first.size(), declared.size())) {
            return Optional.of(false);
        }
        boolean cannotBeData = IntStream.range(0, Math.min(first.size(), declared.size()))
                .anyMatch(i ->
                        needsDigits(declared.get(i)) && !hasDigit(first.cells().get(i)));
        if (cannotBeData && first.filled() > 1) {
            return Optional.of(true);
        }
        boolean allText = declared.stream().allMatch(column -> column.type().kind() == TypeKind.VARCHAR);
        return allText || cannotBeData ? Optional.empty() : Optional.of(false);
    }

    private static boolean needsDigits(Field column) {
        TypeKind kind = column.type().kind();
        return kind.isNumeric() || kind.isTimestamp() || kind == TypeKind.DATE || kind == TypeKind.TIME;
    }

    private static boolean hasDigit(String text) {
        return text.chars().anyMatch(Character::isDigit);
    }

    private boolean isDeclared(String name) {
        return declared.stream().anyMatch(column -> CopyTarget.areAlike(column.name(), name));
    }

    private boolean namesDeclaredColumn(Head.Row row) {
        return row.cells().stream().anyMatch(this::isDeclared);
    }

    private boolean holdsValues(Head.Row row) {
        return row.cells().stream().anyMatch(this::isValue);
    }

    private boolean isValue(String cell) {
        return ColumnGuess.isValue(cell, spelling)
                || (!cell.isEmpty() && cell.chars().allMatch(Character::isDigit));
    }

    /** As in {@code country,2023,2024}. */
    private boolean namesYears(Head.Row row) {
        List<String> values = row.cells().stream().filter(this::isValue).toList();
        return values.size() > 1
                && values.stream().allMatch(YEAR.asMatchPredicate())
                && values.stream().distinct().count() == values.size()
                && !isValue(row.cells().get(0));
    }

    /**
     * Whether more of the first row's cells are words above columns of numbers or dates than are such values. A date
     * above numbers counts as a word.
     */
    private boolean topsValues(Head table) {
        Head.Row first = table.rows().get(0);
        int words = 0;
        int values = 0;
        for (int i = 0; i < first.size(); i++) {
            String cell = first.cells().get(i);
            if (isValue(cell)) {
                boolean dateAboveNumbers = typeOf(cell).kind() == TypeKind.DATE
                        && typeOf(table.from(1), i).kind().isNumeric();
                words += dateAboveNumbers ? 1 : 0;
                values += dateAboveNumbers ? 0 : 1;
            } else if (!cell.isEmpty() && !typeOf(table.from(1), i).equals(DataType.VARCHAR)) {
                words++;
            }
        }
        return words > values;
    }

    private DataType typeOf(String cell) {
        ColumnGuess guess = new ColumnGuess(spelling);
        guess.observe(cell);
        return ColumnGuess.type(List.of(guess));
    }

    private DataType typeOf(Head data, int column) {
        ColumnGuess guess = new ColumnGuess(spelling);
        for (Head.Row row : data.rows()) {
            if (column < row.size() && !guess.isText()) {
                guess.observe(row.cells().get(column));
            }
        }
        return ColumnGuess.type(List.of(guess));
    }

    /** How many cells of the first rows are numbers or dates, which speaks for the dialect that cut them. */
    long valueCount(Head table) {
        return table.rows().stream()
                .limit(10)
                .flatMap(row -> row.cells().stream())
                .filter(this::isValue)
                .count();
    }
}
