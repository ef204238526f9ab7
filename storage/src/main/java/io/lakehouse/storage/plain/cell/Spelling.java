package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.plain.option.Conversions;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.text.TemporalText;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How one column writes numbers and dates, as far as that is known. Immutable. */
public final class Spelling {
    private static final Pattern DAY = Pattern.compile("%-?[de]|(?<!%)[dD]");
    private static final Pattern MONTH = Pattern.compile("%-?[mcbB]|(?<!%)M");

    private final Conversions conversions;
    private final DecimalMark mark;
    private final DateOrder order;
    private final List<Format> formats;

    private record Format(Function<String, TemporalText.@Nullable Parsed> parser, boolean hasTime) {}

    private Spelling(Conversions conversions, DecimalMark mark, DateOrder order, List<Format> formats) {
        this.conversions = conversions;
        this.mark = mark;
        this.order = order;
        this.formats = formats;
    }

    /** What the options say. */
    public static Spelling of(FileOptions options, Conversions conversions) {
        Optional<String> thousands = options.choice("thousands", ",", ".", " ", "'");
        DecimalMark mark = options.choice("decimal_separator", ".", ",")
                .or(() -> thousands.filter(","::equals).map(comma -> "."))
                .or(() -> thousands.filter("."::equals).map(point -> ","))
                .map(symbol -> symbol.equals(".") ? DecimalMark.POINT : DecimalMark.COMMA)
                .orElse(DecimalMark.UNKNOWN);
        Optional<String> dates = options.text("dateformat");
        Optional<String> timestamps = options.text("timestampformat");
        List<Format> formats = new ArrayList<>();
        dates.ifPresent(pattern -> formats.add(new Format(conversions.dateParser(pattern), false)));
        timestamps.ifPresent(pattern -> formats.add(new Format(conversions.dateParser(pattern), true)));
        DateOrder order = dates.or(() -> timestamps).map(Spelling::orderOf).orElse(DateOrder.UNKNOWN);
        return new Spelling(conversions, mark, order, List.copyOf(formats));
    }

    private static DateOrder orderOf(String pattern) {
        Matcher day = DAY.matcher(pattern);
        Matcher month = MONTH.matcher(pattern);
        if (pattern.matches("(?i)%?y.*") || !day.find() || !month.find()) {
            return DateOrder.UNKNOWN;
        }
        return day.start() < month.start() ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    /** With a decimal point, and no order of day and month. */
    public static Spelling plain(Conversions conversions) {
        return new Spelling(conversions, DecimalMark.POINT, DateOrder.UNKNOWN, List.of());
    }

    /** For the numbers of JSON, which no option changes. */
    public Spelling literal() {
        return plain(conversions);
    }

    public Spelling with(DecimalMark newMark) {
        return new Spelling(conversions, newMark, order, formats);
    }

    Spelling with(DateOrder newOrder) {
        return new Spelling(conversions, mark, newOrder, formats);
    }

    public Conversions conversions() {
        return conversions;
    }

    public DecimalMark mark() {
        return mark;
    }

    DateOrder order() {
        return order;
    }

    boolean hasFormats() {
        return !formats.isEmpty();
    }

    /** Every meaning that the text could have as a number; of two, that with a decimal point comes first. */
    List<Numeral> numbers(String text) {
        Numeral point = mark == DecimalMark.COMMA ? null : Numeral.read(text, '.');
        boolean settled = mark == DecimalMark.POINT
                || (point != null && mark == DecimalMark.LIKELY_POINT && text.indexOf(',') < 0);
        return distinct(point, settled ? null : Numeral.read(text, ','));
    }

    /** The likeliest meaning of the text as a number, roughly. */
    public OptionalDouble number(String text) {
        return numbers(text).stream()
                .mapToDouble(numeral -> Double.parseDouble(numeral.plain()))
                .findFirst();
    }

    /** Every meaning that the text could have as a date; of two, that with the day first comes first. */
    List<Moment> moments(String text) {
        for (Format format : formats) {
            TemporalText.Parsed parsed = format.parser().apply(text);
            if (parsed != null) {
                boolean hasTime =
                        format.hasTime() || !parsed.dateTime().toLocalTime().equals(LocalTime.MIDNIGHT);
                return List.of(new Moment(parsed.dateTime(), parsed.zone(), hasTime, DateOrder.UNKNOWN));
            }
        }
        Moment first = Moment.read(text, order == DateOrder.UNKNOWN ? DateOrder.DAY_FIRST : order);
        if (order != DateOrder.UNKNOWN || (first != null && first.order() == DateOrder.UNKNOWN)) {
            return distinct(first, null);
        }
        return distinct(first, Moment.read(text, DateOrder.MONTH_FIRST));
    }

    private static <T> List<T> distinct(@Nullable T first, @Nullable T second) {
        if (first == null) {
            return second == null ? List.of() : List.of(second);
        }
        return second == null || first.equals(second) ? List.of(first) : List.of(first, second);
    }
}
