package io.lakehouse.planner.parser;

import io.lakehouse.planner.syntax.Form;
import io.lakehouse.planner.syntax.Places;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The exact length of an interval literal while its parts are added up. */
final class IntervalAmount {
    private static final String NUMBER = "(?:\\d+(?:\\.\\d*)?|\\.\\d+)";
    private static final Pattern SIGNED_NUMBER = Pattern.compile("[+-]?" + NUMBER);
    private static final Pattern PART = Pattern.compile("\\G[\\s,]*(?<sign>[+-]?)\\s*(?:" + "(?<clock>\\d+:\\d+(?::"
            + NUMBER + ")?)|(?<number>" + NUMBER + ")\\s*(?<unit>[A-Z]+))");
    private static final Pattern FIELD_SEPARATOR = Pattern.compile("[ :-]");
    private static final List<IntervalUnit> FIELDS = List.of(
            IntervalUnit.YEAR,
            IntervalUnit.MONTH,
            IntervalUnit.DAY,
            IntervalUnit.HOUR,
            IntervalUnit.MINUTE,
            IntervalUnit.SECOND);

    private final Lexeme place;
    private BigDecimal months = BigDecimal.ZERO;
    private BigDecimal micros = BigDecimal.ZERO;
    private boolean hasMonths;

    IntervalAmount(Lexeme place) {
        this.place = place;
    }

    /** Adds a number of one unit, as in {@code '3' DAY}. */
    void add(String number, IntervalUnit unit) {
        if (!SIGNED_NUMBER.matcher(number.strip()).matches()) {
            throw malformed(number);
        }
        BigDecimal count = new BigDecimal(number.strip());
        months = months.add(count.multiply(BigDecimal.valueOf(unit.months)));
        micros = micros.add(count.multiply(BigDecimal.valueOf(unit.micros)));
        hasMonths |= unit.months > 0;
    }

    /** Adds the standard's form, as in {@code '1 02:30' DAY TO MINUTE}. */
    void addFields(String text, IntervalUnit first, IntervalUnit last) {
        String stripped = text.strip();
        String sign = stripped.startsWith("-") ? "-" : "";
        String[] numbers = FIELD_SEPARATOR.split(stripped.substring(sign.length()), -1);
        int start = FIELDS.indexOf(first);
        if (start < 0 || !first.type().equals(last.type()) || numbers.length > FIELDS.indexOf(last) - start + 1) {
            throw malformed(text);
        }
        for (int i = 0; i < numbers.length; i++) {
            add(sign + numbers[i], FIELDS.get(start + i));
        }
    }

    /** Adds PostgreSQL's form, as in {@code '1 day 2 hours'}, {@code '3 days 04:05:06'} or {@code '1 week ago'}. */
    void addPhrase(String text) {
        String upper = text.strip().toUpperCase(Locale.ROOT);
        boolean ago = upper.endsWith(" AGO");
        String phrase =
                ago ? upper.substring(0, upper.length() - " AGO".length()).strip() : upper;
        Matcher part = PART.matcher(phrase);
        int end = 0;
        while (part.find()) {
            String sign = part.group("sign").equals("-") != ago ? "-" : "";
            if (part.group("clock") != null) {
                addFields(sign + part.group("clock"), IntervalUnit.HOUR, IntervalUnit.SECOND);
            } else {
                IntervalUnit unit = IntervalUnit.abbreviated(part.group("unit"));
                if (unit == null) {
                    throw malformed(text);
                }
                add(sign + part.group("number"), unit);
            }
            end = part.end();
        }
        if (end == 0 || end < phrase.length()) {
            throw malformed(text);
        }
    }

    Form toForm() {
        int wholeMonths;
        long wholeMicros;
        try {
            wholeMonths = months.intValueExact();
            wholeMicros = micros.setScale(0, RoundingMode.HALF_UP).longValueExact();
        } catch (ArithmeticException failure) {
            throw Places.error(
                    ErrorCode.INVALID_ARGUMENT,
                    place.position(),
                    "The interval is too long, or is not a whole number of months.");
        }
        if (hasMonths && wholeMicros == 0) {
            return new Form.Constant(DataType.INTERVAL_YEAR_MONTH, wholeMonths);
        }
        return wholeMonths == 0
                ? new Form.Constant(DataType.INTERVAL_DAY_TIME, wholeMicros)
                : new Form.MixedInterval(wholeMonths, wholeMicros);
    }

    private LakehouseException malformed(String text) {
        return place.error(Cursor.shorten(text) + " is not an interval. Write, for example, INTERVAL '3' DAY or "
                + "INTERVAL '1 day 2 hours'.");
    }
}
