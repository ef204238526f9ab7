package io.lakehouse.storage.plain.csv;

import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.plain.cell.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Refuses totals and notes at the end of a table, which would else be counted twice or turn numbers into text. It is
 * shown each row of a file, and reads the file again only if the last ones are suspect.
 */
final class Footer {
    private static final String TOTAL_WORD = "(?:(?:grand|sub)[ -]?)?(?:total[se]?|totaal|totalt|sum|summe|summa|suma"
            + "|somme|razem|celkem|toplam|gesamt(?:summe|ergebnis)?|\u5408\u8a08|\u5408\u8ba1|\u603b\u8ba1|\u7dcf\u8a08"
            + "|\ud569\uacc4|\u0438\u0442\u043e\u0433\u043e|\u0432\u0441\u0435\u0433\u043e)";
    private static final Pattern TOTAL = Pattern.compile("(?iu)" + TOTAL_WORD + " ?:?");
    private static final Pattern PHRASE_WITH_TOTAL = Pattern.compile("(?iu)(?:.* )?" + TOTAL_WORD + "(?:[ :].*)?");
    /** One row could repeat another by chance, and two could add up to a third, as 1 and 2 do. */
    private static final int LEAST_UNLABELLED_TERMS = 3;

    private static final double ROUNDING = 0.005;

    private final Layout layout;
    private final Spelling spelling;
    private final Kept last = new Kept();
    private long firstNoteLine;
    private boolean notesFollowBlank;
    private int notes;

    /** The last row that is no note, copied without making an object. */
    private static final class Kept {
        private char[] label = new char[64];
        private int length;
        private boolean startsEmpty;
        private long line;

        String label() {
            return new String(label, 0, length).strip();
        }
    }

    Footer(Layout layout, Spelling spelling) {
        this.layout = layout;
        this.spelling = spelling;
    }

    void observe(DataRows row) {
        CsvRecords fields = row.fields();
        int label = 0;
        while (label < fields.size() && fields.isBlank(label)) {
            label++;
        }
        if (label == fields.size()) {
            return;
        }
        if (label == 0 && isNote(fields)) {
            if (notes++ == 0) {
                firstNoteLine = fields.line();
                notesFollowBlank = row.followsBlank();
            }
            return;
        }
        notes = 0;
        last.line = fields.line();
        last.startsEmpty = label > 0;
        last.length = Math.min(last.label.length, fields.end(label) - fields.start(label));
        System.arraycopy(fields.chars(), fields.start(label), last.label, 0, last.length);
    }

    /** Words in the first cell, and nothing in the others. */
    private boolean isNote(CsvRecords fields) {
        for (int i = 1; i < fields.size(); i++) {
            if (!fields.isBlank(i)) {
                return false;
            }
        }
        return layout.width() > 1 && fields.text(0).strip().contains(" ");
    }

    /** Whether the rows seen so far end in a way that {@link #check} has to look into. */
    boolean isSuspect() {
        return layout.width() > 1 && last.line > 0 && (notes > 0 || last.startsEmpty || isLabelled());
    }

    private boolean isLabelled() {
        return PHRASE_WITH_TOTAL.matcher(last.label()).matches();
    }

    /**
     * Compares the last rows with all those above.
     *
     * @param rows a new cursor over the whole file
     * @param spellings those of the columns
     */
    void check(DataRows rows, IntFunction<Spelling> spellings, Runnable cancellation) {
        Columns above = new Columns(spellings);
        boolean labelled = isLabelled();
        while (rows.next() && rows.fields().line() <= last.line) {
            if (!labelled && (notes == 0 || above.hasNotes) && (!last.startsEmpty || above.hasGaps[0])) {
                return;
            }
            cancellation.run();
            List<String> cells = rows.cells();
            if (rows.fields().line() == last.line && above.addUpTo(cells)) {
                throw refusal(
                                above.hasSubtotals
                                        ? "a total, with subtotals above it for a query to filter out"
                                        : "a total",
                                notes + 1)
                        .at(rows.place(last.line));
            }
            above.add(cells);
        }
        if (notes > 0 && !above.hasNotes && (notesFollowBlank || above.sorts[0].isValue())) {
            throw refusal("a note below the table", notes).at(rows.place(firstNoteLine) + ", column 1");
        }
    }

    private static LakehouseException refusal(String what, int rows) {
        return CsvRecords.invalid("This row looks like " + what + ". Give the option skip_footer, as " + rows
                + (rows == 1 ? " to leave it out" : " to leave out the rows from here on")
                + " or as 0 to read it as data.");
    }

    /** What the rows above the last hold, other than subtotals. */
    private final class Columns {
        private final IntFunction<Spelling> spellings;
        private final CellSort[] sorts = new CellSort[layout.width()];
        private final boolean[] hasGaps = new boolean[layout.width()];
        private final double[] sums = new double[layout.width()];
        private final long[] terms = new long[layout.width()];
        private boolean hasNotes;
        private boolean hasSubtotals;

        Columns(IntFunction<Spelling> spellings) {
            this.spellings = spellings;
            Arrays.fill(sorts, CellSort.NOTHING);
        }

        void add(List<String> cells) {
            if (cells.stream().anyMatch(PHRASE_WITH_TOTAL.asMatchPredicate())) {
                hasSubtotals = true;
                return;
            }
            hasNotes |= cells.stream().skip(1).allMatch(String::isEmpty);
            for (int i = 0; i < sorts.length; i++) {
                String cell = cells.get(i);
                hasGaps[i] |= cell.isEmpty();
                if (sorts[i] != CellSort.TEXT) {
                    sorts[i] = sorts[i].and(CellSort.of(cell, spelling));
                }
                double number = spellings.apply(i).number(cell).orElse(0);
                sums[i] += number;
                terms[i] += number == 0 ? 0 : 1;
            }
        }

        /** Whether the row is a total: by its numbers, or by its label and by being unlike the others. */
        boolean addUpTo(List<String> cells) {
            List<String> words = IntStream.range(0, cells.size())
                    .filter(i -> isWord(cells.get(i), i))
                    .mapToObj(cells::get)
                    .toList();
            if (words.isEmpty()) {
                return cells.get(0).isEmpty() && !hasGaps[0] && holdsSum(cells, LEAST_UNLABELLED_TERMS);
            }
            boolean unlike = IntStream.range(0, cells.size())
                    .anyMatch(
                            i -> cells.get(i).isEmpty() ? !hasGaps[i] : isWord(cells.get(i), i) && sorts[i].isValue());
            boolean hasNumbers = cells.stream().filter(cell -> !cell.isEmpty()).count() > words.size();
            return (PHRASE_WITH_TOTAL.matcher(words.get(0)).matches() && holdsSum(cells, 2))
                    || (words.size() == 1 && TOTAL.matcher(words.get(0)).matches() && hasNumbers && unlike);
        }

        private boolean isWord(String cell, int column) {
            return CellSort.of(cell, spelling) == CellSort.TEXT
                    && spellings.apply(column).number(cell).isEmpty();
        }

        private boolean holdsSum(List<String> cells, int leastTerms) {
            return IntStream.range(0, cells.size())
                    .filter(i -> terms[i] >= leastTerms)
                    .anyMatch(i -> spellings.apply(i).number(cells.get(i)).stream()
                            .anyMatch(number -> Math.abs(number - sums[i]) < ROUNDING));
        }
    }
}
