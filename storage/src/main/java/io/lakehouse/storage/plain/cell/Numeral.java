package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.text.NumberText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number in any usual spelling: with grouped thousands, an exponent, a currency sign, or a minus sign as accountants
 * write it.
 *
 * @param plain as Java reads it
 * @param fractional whether it is written with a fraction or an exponent
 * @param codeLike whether it is more likely a code, which a number would not keep: {@code 007}, {@code +4930123456},
 *     {@code $5}
 * @param looselyGrouped whether it is grouped as codes are too: {@code 123 456}, {@code 10.100.200.250}
 * @param currency its sign, or nothing
 */
record Numeral(String plain, boolean fractional, boolean codeLike, boolean looselyGrouped, String currency) {
    /** A DOUBLE keeps every number of this many digits. */
    static final int DOUBLE_DIGITS = 15;

    private static final int MAX_LENGTH = 1_000;
    private static final int PHONE_NUMBER_DIGITS = 7;
    private static final Pattern WITH_POINT = pattern('.', ",", "|[1-9]\\d?(?:,\\d\\d)+,\\d{3}");
    private static final Pattern WITH_COMMA = pattern(',', ".", "");

    private static final Pattern CURRENCY = Pattern.compile("(?<before>[-+\\u2212(]?)(?<first>(?:R|US|CA|AU?)?\\p{Sc})?"
            + "\\h*+(?<number>[-+\\u2212(]?[\\d.,][^\\p{Sc}]*?)\\h*+(?<last>\\p{Sc})?(?<after>\\)?)");

    private static Pattern pattern(char mark, String grouping, String otherGroups) {
        String gap = "(?<gap>[" + grouping + " '\\u2019\\u00a0\\u2009\\u202f])";
        String whole = "\\d*+|[1-9]\\d{0,2}" + gap + "\\d{3}(?:\\k<gap>\\d{3})*+" + otherGroups;
        return Pattern.compile("(?<sign>[-+\\u2212(]?)(?<whole>" + whole + ")(?:[" + mark + "](?<fraction>\\d*+))?"
                + "(?<exponent>[eE][-+]?\\d{1,3})?(?<closer>[-)]?)");
    }

    /** Null unless the text is a number with this decimal mark. */
    static @Nullable Numeral read(String written, char mark) {
        String text = FullWidth.narrow(written);
        Numeral bare = readBare(text, mark);
        if (bare != null || text.length() > MAX_LENGTH || !hasCurrencySign(text)) {
            return bare;
        }
        Matcher parts = CURRENCY.matcher(text);
        if (!parts.matches() || (parts.group("first") == null) == (parts.group("last") == null)) {
            return null;
        }
        Numeral amount = readBare(parts.group("before") + parts.group("number") + parts.group("after"), mark);
        String currency = Objects.requireNonNullElse(parts.group("first"), parts.group("last"));
        return amount == null ? null : new Numeral(amount.plain, amount.fractional, true, false, currency);
    }

    private static boolean hasCurrencySign(String text) {
        return text.chars().anyMatch(character -> Character.getType(character) == Character.CURRENCY_SYMBOL);
    }

    private static @Nullable Numeral readBare(String text, char mark) {
        Matcher parts = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(text);
        if (text.length() > MAX_LENGTH || !parts.matches()) {
            return null;
        }
        String sign = parts.group("sign");
        String closer = parts.group("closer");
        String whole = digitsOf(parts.group("whole"));
        String fraction = parts.group("fraction");
        String exponent = Objects.requireNonNullElse(parts.group("exponent"), "");
        boolean hasFraction = fraction != null && !fraction.isEmpty();
        boolean signFits = sign.equals("(") ? closer.equals(")") : closer.isEmpty() || (sign + closer).equals("-");
        if (!signFits || (whole.isEmpty() && !hasFraction)) {
            return null;
        }
        boolean negative = !closer.isEmpty() || !(sign.isEmpty() || sign.equals("+"));
        boolean codeLike = (whole.length() > 1 && whole.charAt(0) == '0')
                || (!hasFraction && (fraction != null || !closer.isEmpty()))
                || (!hasFraction && sign.equals("+") && whole.length() >= PHONE_NUMBER_DIGITS);
        String gap = parts.group("gap");
        return new Numeral(
                (negative ? "-" : "") + whole + (hasFraction ? "." + fraction : "") + exponent,
                hasFraction || !exponent.isEmpty(),
                codeLike,
                !hasFraction && (" ".equals(gap) || ".".equals(gap)),
                "");
    }

    private static String digitsOf(String grouped) {
        StringBuilder digits = new StringBuilder(grouped.length());
        for (int i = 0; i < grouped.length(); i++) {
            if (Character.isDigit(grouped.charAt(i))) {
                digits.append(grouped.charAt(i));
            }
        }
        return digits.toString();
    }

    BigDecimal value() {
        return new BigDecimal(plain);
    }

    /** Whether the nearest DOUBLE agrees with every digit that was written. */
    boolean fitsDouble() {
        BigDecimal written = value().stripTrailingZeros();
        double nearest = Double.parseDouble(plain);
        if (!Double.isFinite(nearest)) {
            return false;
        }
        return NumberText.shortestDecimal(nearest).compareTo(written) == 0
                || new BigDecimal(nearest, new MathContext(written.precision(), RoundingMode.HALF_EVEN))
                                .compareTo(written)
                        == 0;
    }
}
