package io.lakehouse.storage.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as text. Parsers ignore surrounding spaces, and return null for text that is not a number. */
public final class NumberText {
    private static final int MIN_PLAIN_EXPONENT = -4;
    private static final int MAX_PLAIN_EXPONENT = 15;
    private static final int MAX_LENGTH = 2_000;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,4})?");

    private NumberText() {}

    /** The fewest digits that read back as the same value, whatever the JDK. */
    public static String formatDouble(double value) {
        return Double.isFinite(value) && value != 0 ? layOut(shortestDecimal(value)) : Double.toString(value);
    }

    public static String formatReal(float value) {
        return Float.isFinite(value) && value != 0 ? layOut(shortestDecimal(value)) : Float.toString(value);
    }

    /** The decimal that a finite double is shown as. */
    public static BigDecimal shortestDecimal(double value) {
        return new BigDecimal(NumberOutput.toString(value, true));
    }

    /** The decimal that a finite float is shown as. */
    public static BigDecimal shortestDecimal(float value) {
        return new BigDecimal(NumberOutput.toString(value, true));
    }

    private static String layOut(BigDecimal value) {
        BigDecimal digits = value.stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT) {
            return digits.setScale(Math.max(1, digits.scale())).toPlainString();
        }
        String mantissa = digits.scaleByPowerOfTen(-exponent).toPlainString();
        return mantissa + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }

    public static @Nullable BigDecimal parseDecimal(String text) {
        String number = text.strip();
        return isNumber(number) ? new BigDecimal(number) : null;
    }

    /** Also reads NaN and the infinities. A finite number that is too large gives null. */
    public static @Nullable Double parseDouble(String text) {
        String number = text.strip();
        return isNumber(number) ? finiteOrNull(Double.parseDouble(number)) : parseSpecial(number);
    }

    /** As {@link #parseDouble}, rounding once to the nearest float. */
    public static @Nullable Double parseReal(String text) {
        String number = text.strip();
        return isNumber(number) ? finiteOrNull(Float.parseFloat(number)) : parseSpecial(number);
    }

    private static boolean isNumber(String text) {
        return text.length() <= MAX_LENGTH && NUMBER.matcher(text).matches();
    }

    private static @Nullable Double finiteOrNull(double value) {
        return Double.isFinite(value) ? value : null;
    }

    private static @Nullable Double parseSpecial(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan", "+nan", "-nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }
}
