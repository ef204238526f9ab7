package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.plain.cell.ColumnGuess;
import io.lakehouse.storage.plain.cell.Spelling;
import io.lakehouse.storage.type.TypeKind;
import java.util.List;
import java.util.regex.Pattern;

/** What a cell looks like, roughly enough to compare it with the others of its column. */
enum CellSort {
    /** Empty, or a word such as {@code n/a}. */
    NOTHING,
    NUMBER,
    MOMENT,
    TRUTH,
    TEXT;

    private static final Pattern NO_VALUE = Pattern.compile("(?i)#?n/?a|null|none|nil|nan|\\\\N|[-?.]*|#.*[!?]");

    static CellSort of(String cell, Spelling spelling) {
        if (NO_VALUE.matcher(cell).matches()) {
            return NOTHING;
        }
        if (cell.chars().allMatch(Character::isDigit)) {
            return NUMBER;
        }
        ColumnGuess guess = new ColumnGuess(spelling);
        guess.observe(cell);
        TypeKind kind = ColumnGuess.type(List.of(guess)).kind();
        return switch (kind) {
            case VARCHAR -> TEXT;
            case BOOLEAN -> TRUTH;
            default -> kind.isNumeric() ? NUMBER : MOMENT;
        };
    }

    /** What all the cells are that hold something; a mixture is text. */
    static CellSort of(List<String> cells, Spelling spelling) {
        CellSort all = NOTHING;
        for (int i = 0; i < cells.size() && all != TEXT; i++) {
            all = all.and(of(cells.get(i), spelling));
        }
        return all;
    }

    CellSort and(CellSort other) {
        if (this == NOTHING || this == other) {
            return other;
        }
        return other == NOTHING ? this : TEXT;
    }

    boolean isValue() {
        return this != NOTHING && this != TEXT;
    }
}
