package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.text.NumberText;
import io.lakehouse.storage.text.TemporalText;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Gathers what a sample of one column shows: the narrowest type that keeps all of its values, and how it spells
 * numbers and dates. Observe every value, then {@link #settle} the columns of a file together, then ask.
 */
public final class ColumnGuess {
    private static final Pattern TIME = Pattern.compile("\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,6})?");
    private static final Pattern DOTTED_DATE = Pattern.compile("\\d+\\.");
    private static final Set<Kind> NUMBERS = EnumSet.of(Kind.INTEGER, Kind.FRACTION, Kind.NOT_FINITE);
    private static final Set<Kind> MOMENTS = EnumSet.of(Kind.DATE, Kind.TIMESTAMP, Kind.INSTANT);

    private enum Kind {
        BOOLEAN,
        INTEGER,
        FRACTION,
        NOT_FINITE,
        DATE,
        TIMESTAMP,
        INSTANT,
        TIME,
        TEXT
    }

    private enum Clue {
        POINT,
        COMMA,
        /** As in {@code 1.234}. */
        UNSURE_POINT,
        UNSURE_COMMA,
        /** As in {@code 1.234}, but not in {@code 1.000}. */
        UNSURE_IF_WHOLE,
        LOOSE_GROUPS,
        BEYOND_BIGINT,
        BEYOND_DOUBLE,
        DAY_FIRST,
        MONTH_FIRST,
        UNSURE_DATE,
        /** As in {@code 01.02.2024}, which no country writes with the month first. */
        DOTTED_DATE,
        NANOS
    }

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final Set<Clue> clues = EnumSet.noneOf(Clue.class);
    private final ShortNumber number = new ShortNumber();
    private final IsoMoment moment = new IsoMoment();
    private Spelling spelling;
    private int wholeDigits;
    private int scale;
    private boolean wholeNumbers;

    public ColumnGuess(Spelling spelling) {
        this.spelling = spelling;
    }

    /** Whether the text alone would be taken for something other than text. */
    public static boolean isValue(String text, Spelling spelling) {
        ColumnGuess guess = new ColumnGuess(spelling);
        guess.observe(text);
        return guess.isTyped();
    }

    public void observe(String text) {
        observe(text.toCharArray(), 0, text.length());
    }

    /** Takes in a value that is not null. One of spaces alone says nothing. */
    public void observe(char[] chars, int start, int end) {
        int from = Spaces.skipLeading(chars, start, end);
        int to = Spaces.skipTrailing(chars, from, end);
        if (from == to) {
            return;
        }
        if (spelling.hasFormats()) {
            kinds.add(kindOf(new String(chars, from, to - from)));
        } else if (number.scan(chars, from, to)
                && number.isPlainUnder(spelling.mark())
                && number.wholeDigits + number.scale <= Numeral.DOUBLE_DIGITS) {
            observeShortNumber();
        } else if (moment.scan(chars, from, to)) {
            kinds.add(momentKind(moment.hasTime, moment.utc));
        } else {
            kinds.add(kindOf(new String(chars, from, to - from)));
        }
    }

    /** For a column that is declared to hold integers, where {@code 1,234} is no fraction. */
    public void expectWholeNumbers() {
        wholeNumbers = true;
    }

    public void observeText() {
        kinds.add(Kind.TEXT);
    }

    public boolean isText() {
        return kinds.contains(Kind.TEXT);
    }

    public boolean isEmpty() {
        return kinds.isEmpty();
    }

    public boolean isTyped() {
        return !type(List.of(this)).equals(DataType.VARCHAR);
    }

    /** Whether a value has two readings, and none so far tells which is meant. */
    public boolean needsMoreRows() {
        boolean unsureNumber = hasAny(Clue.UNSURE_POINT, Clue.UNSURE_COMMA) && !hasAny(Clue.POINT, Clue.COMMA);
        boolean unsureDate = clues.contains(Clue.UNSURE_DATE) && !hasAny(Clue.DAY_FIRST, Clue.MONTH_FIRST);
        return !isText() && (unsureNumber || unsureDate);
    }

    private void observeShortNumber() {
        kinds.add(number.scale == 0 ? Kind.INTEGER : Kind.FRACTION);
        if (number.scale > 0 && !number.couldBeGrouped) {
            clues.add(number.separator == '.' ? Clue.POINT : Clue.COMMA);
        }
        wholeDigits = Math.max(wholeDigits, number.wholeDigits);
        scale = Math.max(scale, number.scale);
    }

    private Kind kindOf(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Kind.BOOLEAN;
        }
        // A format such as %Y%m%d makes dates of what would else be numbers.
        List<Numeral> numerals = spelling.numbers(text);
        List<Moment> moments = numerals.isEmpty() || spelling.hasFormats() ? spelling.moments(text) : List.of();
        if (!moments.isEmpty()) {
            return observeMoment(text, moments);
        }
        if (!numerals.isEmpty()) {
            return observeNumeral(text, numerals);
        }
        if (TIME.matcher(text).matches() && TemporalText.parseTime(text) != null) {
            return Kind.TIME;
        }
        Double special = NumberText.parseDouble(text);
        return special == null || Double.isFinite(special) ? Kind.TEXT : Kind.NOT_FINITE;
    }

    private Kind observeNumeral(String text, List<Numeral> readings) {
        for (Numeral reading : readings) {
            BigDecimal value = reading.value();
            wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
            scale = Math.max(scale, value.scale());
        }
        if (readings.size() > 1) {
            clues.add(text.indexOf('.') >= 0 ? Clue.UNSURE_POINT : Clue.UNSURE_COMMA);
            addIf(
                    readings.stream()
                            .anyMatch(reading ->
                                    reading.value().stripTrailingZeros().scale() > 0),
                    Clue.UNSURE_IF_WHOLE);
            return readings.get(0).codeLike() ? Kind.TEXT : Kind.INTEGER;
        }
        Numeral numeral = readings.get(0);
        boolean withPoint = Numeral.read(text, '.') != null;
        if (withPoint != (Numeral.read(text, ',') != null)) {
            clues.add(withPoint ? Clue.POINT : Clue.COMMA);
        }
        addIf(numeral.looselyGrouped(), Clue.LOOSE_GROUPS);
        addIf(numeral.value().toBigInteger().bitLength() >= Long.SIZE, Clue.BEYOND_BIGINT);
        addIf(!numeral.fitsDouble(), Clue.BEYOND_DOUBLE);
        if (numeral.codeLike()) {
            return Kind.TEXT;
        }
        return numeral.fractional() ? Kind.FRACTION : Kind.INTEGER;
    }

    private Kind observeMoment(String text, List<Moment> readings) {
        Moment reading = readings.get(0);
        if (readings.size() > 1) {
            clues.add(DOTTED_DATE.matcher(text).lookingAt() ? Clue.DOTTED_DATE : Clue.UNSURE_DATE);
        } else if (reading.order() != DateOrder.UNKNOWN) {
            clues.add(reading.order() == DateOrder.DAY_FIRST ? Clue.DAY_FIRST : Clue.MONTH_FIRST);
        }
        addIf(reading.hasNanos(), Clue.NANOS);
        return momentKind(reading.hasTime(), reading.zone() != null);
    }

    private static Kind momentKind(boolean hasTime, boolean zoned) {
        if (zoned) {
            return Kind.INSTANT;
        }
        return hasTime ? Kind.TIMESTAMP : Kind.DATE;
    }

    /** Decides each column's spelling: by its own values, or else by the others', if those agree. */
    public static void settle(Collection<ColumnGuess> columns) {
        Set<Clue> shared = EnumSet.noneOf(Clue.class);
        columns.stream()
                .filter(column -> column.isTyped() && !column.mayBeGroupedCodes())
                .forEach(column -> shared.addAll(column.clues));
        columns.forEach(column -> column.settleBy(shared));
    }

    private void settleBy(Set<Clue> shared) {
        DecimalMark given = spelling.mark();
        DecimalMark others = markBy(shared, given);
        if (mayBeGroupedCodes() && others != DecimalMark.COMMA && given != DecimalMark.POINT) {
            kinds.add(Kind.TEXT);
        }
        // Where points are usual, another column's commas are too little to make 1.234 a thousand.
        boolean doubtful = given == DecimalMark.LIKELY_POINT && others == DecimalMark.COMMA;
        DecimalMark borrowed = doubtful ? DecimalMark.UNKNOWN : others;
        DecimalMark mark = hasAny(Clue.POINT, Clue.COMMA) ? markBy(clues, given) : borrowed;
        if (wholeNumbers && mark == given && clues.contains(Clue.UNSURE_IF_WHOLE)) {
            mark = markOfWholeNumbers(given);
        }
        if (clues.contains(Clue.UNSURE_POINT) && mark != DecimalMark.COMMA) {
            kinds.add(Kind.FRACTION);
        }
        if (clues.contains(Clue.UNSURE_COMMA) && mark != DecimalMark.POINT) {
            kinds.add(Kind.FRACTION);
        }
        spelling = spelling.with(mark).with(orderBy(shared));
    }

    /** The separator groups thousands, if that is what it usually does in a file with this delimiter. */
    private DecimalMark markOfWholeNumbers(DecimalMark given) {
        if (given == DecimalMark.LIKELY_POINT) {
            return DecimalMark.POINT;
        }
        boolean onlyPoints = !clues.contains(Clue.UNSURE_COMMA) && !hasAny(Clue.POINT, Clue.COMMA);
        return given == DecimalMark.UNKNOWN && onlyPoints ? DecimalMark.COMMA : given;
    }

    private static DecimalMark markBy(Set<Clue> clues, DecimalMark given) {
        boolean point = clues.contains(Clue.POINT);
        if (given == DecimalMark.POINT || given == DecimalMark.COMMA) {
            return given;
        }
        if (point == clues.contains(Clue.COMMA)) {
            return point ? DecimalMark.UNKNOWN : given;
        }
        return point ? DecimalMark.POINT : DecimalMark.COMMA;
    }

    private DateOrder orderBy(Set<Clue> shared) {
        if (spelling.order() != DateOrder.UNKNOWN) {
            return spelling.order();
        }
        boolean own = hasAny(Clue.DAY_FIRST, Clue.MONTH_FIRST);
        if (!own && clues.contains(Clue.DOTTED_DATE) && !clues.contains(Clue.UNSURE_DATE)) {
            return DateOrder.DAY_FIRST;
        }
        Set<Clue> evidence = own ? clues : shared;
        if (evidence.contains(Clue.DAY_FIRST) == evidence.contains(Clue.MONTH_FIRST)) {
            return DateOrder.UNKNOWN;
        }
        return evidence.contains(Clue.DAY_FIRST) ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    public Spelling spelling() {
        return spelling;
    }

    /** The type that keeps the values of all the columns. */
    public static DataType type(List<ColumnGuess> columns) {
        ColumnGuess all = new ColumnGuess(columns.get(0).spelling);
        for (ColumnGuess column : columns) {
            all.kinds.addAll(column.kinds);
            all.clues.addAll(column.clues);
            all.wholeDigits = Math.max(all.wholeDigits, column.wholeDigits);
            all.scale = Math.max(all.scale, column.scale);
        }
        return all.type();
    }

    private DataType type() {
        if (kinds.isEmpty() || kinds.equals(Set.of(Kind.NOT_FINITE))) {
            return DataType.VARCHAR;
        }
        if (NUMBERS.containsAll(kinds)) {
            return numberType();
        }
        if (MOMENTS.containsAll(kinds)) {
            boolean nanos = clues.contains(Clue.NANOS);
            if (kinds.contains(Kind.INSTANT)) {
                return nanos ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_TZ;
            }
            DataType timestamp = nanos ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP;
            return kinds.contains(Kind.TIMESTAMP) ? timestamp : DataType.DATE;
        }
        if (kinds.equals(Set.of(Kind.BOOLEAN))) {
            return DataType.BOOLEAN;
        }
        return kinds.equals(Set.of(Kind.TIME)) ? DataType.TIME : DataType.VARCHAR;
    }

    private DataType numberType() {
        boolean whole = kinds.equals(Set.of(Kind.INTEGER));
        if (!clues.contains(whole ? Clue.BEYOND_BIGINT : Clue.BEYOND_DOUBLE)) {
            return whole ? DataType.BIGINT : DataType.DOUBLE;
        }
        boolean exact = !kinds.contains(Kind.NOT_FINITE) && wholeDigits + scale <= DataType.MAX_PRECISION;
        return exact ? DataType.decimal(DataType.MAX_PRECISION, whole ? 0 : scale) : DataType.VARCHAR;
    }

    private boolean mayBeGroupedCodes() {
        return clues.contains(Clue.LOOSE_GROUPS) && !kinds.contains(Kind.FRACTION);
    }

    private boolean hasAny(Clue one, Clue other) {
        return clues.contains(one) || clues.contains(other);
    }

    private void addIf(boolean seen, Clue clue) {
        if (seen) {
            clues.add(clue);
        }
    }
}
