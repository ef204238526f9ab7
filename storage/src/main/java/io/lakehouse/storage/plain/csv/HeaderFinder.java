package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.plain.csv.FirstRow.Verdict;
import io.lakehouse.storage.plain.option.CopyTarget;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.stream.IntStream;

/** Tells a header from data, by the rows below it and by the columns that the file is known to fill, if any. */
final class HeaderFinder {
    private final Spelling spelling;
    private final List<Field> declared;

    HeaderFinder(Spelling spelling, List<Field> declared) {
        this.spelling = spelling;
        this.declared = declared;
    }

    FirstRow weigh(Head table) {
        return new FirstRow(table, spelling);
    }

    /** What the first row is; unsure where a wrong guess would lose or add a row. */
    Verdict verdict(Head table) {
        if (declared.isEmpty()) {
            return weigh(table).verdict();
        }
        Head.Row first = table.rows().get(0);
        long named = declaredNames(first);
        if (named * 2 > first.filled() || (named > 0 && !holdsValues(first))) {
            return Verdict.HEADER;
        }
        FirstRow evidence = weigh(table);
        if (named > 0) {
            return evidence.verdict(true);
        }
        boolean cannotBeData = IntStream.range(0, Math.min(first.size(), declared.size()))
                .anyMatch(i -> needsDigits(declared.get(i)) && isPlainWord(first.cell(i)));
        if (holdsValues(first)) {
            // Taken as data, a bad first row is reported like any other.
            return cannotBeData && !evidence.hasLabels() ? Verdict.DATA : evidence.verdict();
        }
        if (evidence.values() > 0 || first.filled() < Math.min(first.size(), declared.size())) {
            return Verdict.DATA;
        }
        if (cannotBeData) {
            return first.filled() > 1 ? Verdict.HEADER : Verdict.UNSURE;
        }
        boolean allText = declared.stream().allMatch(column -> column.type().kind() == TypeKind.VARCHAR);
        return allText ? Verdict.UNSURE : Verdict.DATA;
    }

    private static boolean needsDigits(Field column) {
        TypeKind kind = column.type().kind();
        return kind.isNumeric() || kind.isTimestamp() || kind == TypeKind.DATE || kind == TypeKind.TIME;
    }

    private boolean isPlainWord(String cell) {
        return sortOf(cell) == CellSort.TEXT && cell.chars().noneMatch(Character::isDigit);
    }

    /** How many of the row's cells name a column to fill. */
    long declaredNames(Head.Row row) {
        return row.cells().stream()
                .filter(cell -> declared.stream().anyMatch(column -> CopyTarget.areAlike(column.name(), cell)))
                .count();
    }

    /** Whether a cell is the name of a column to fill, or a usual name. */
    boolean holdsNames(Head.Row row) {
        return UsualNames.areIn(row) || declaredNames(row) > 0;
    }

    /** Whether a cell is a number, a date or the like. */
    boolean holdsValues(Head.Row row) {
        return row.cells().stream().anyMatch(cell -> sortOf(cell).isValue());
    }

    CellSort sortOf(String cell) {
        return CellSort.of(cell, spelling);
    }

    CellSort sortOf(List<String> cells) {
        return CellSort.of(cells, spelling);
    }
}
