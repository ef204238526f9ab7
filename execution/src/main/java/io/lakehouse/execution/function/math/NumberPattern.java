package io.lakehouse.execution.function.math;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.kernel.ExactNumbers;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.storage.text.NumberText;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's patterns for numbers: {@code 9} and {@code 0} for digits, a point, commas, {@code FM} for no padding,
 * {@code S} for a sign that always shows, and symbols before and after the number.
 */
public final class NumberPattern {
    private static final Pattern SYNTAX = Pattern.compile(
            "(?<fill>FM)?(?<prefix>[^\\w.,\"]*)(?<sign>S)?(?<whole>[90,G]*)(?:[.D](?<fraction>[90]*))?(?<suffix>[^\\w.,\"]*)",
            Pattern.CASE_INSENSITIVE);

    private final boolean padded;
    private final boolean signed;
    private final String prefix;
    private final String whole;
    private final @Nullable String fraction;
    private final String suffix;

    private NumberPattern(String source) {
        Matcher parts = SYNTAX.matcher(source);
        if (!parts.matches() || (!source.contains("9") && !source.contains("0"))) {
            throw Kernels.invalid("The pattern '" + Kernels.abbreviate(source)
                    + "' is not supported for a number. Use 9, 0, a point, commas, S and FM.");
        }
        padded = parts.group("fill") == null;
        signed = parts.group("sign") != null;
        prefix = parts.group("prefix");
        whole = parts.group("whole");
        fraction = parts.group("fraction");
        suffix = parts.group("suffix");
    }

    /** The form of {@code to_char} for numbers. */
    public static @Nullable Binding bind(Arguments arguments) {
        if (arguments.count() != 2 || !arguments.kind(0).isNumeric()) {
            return null;
        }
        return Forms.checked(
                arguments,
                List.of(arguments.type(0), DataType.VARCHAR),
                DataType.VARCHAR,
                Kernels.perRow(row ->
                        row.prepared(1, NumberPattern.class, NumberPattern::new).format(number(row))));
    }

    private static BigDecimal number(Row row) {
        if (!(row.value(0) instanceof Double real)) {
            return ExactNumbers.toDecimal(row.value(0));
        }
        if (!Double.isFinite(real)) {
            throw Kernels.invalid("Cannot write " + real + " by a pattern of digits");
        }
        return NumberText.shortestDecimal(real);
    }

    private String format(BigDecimal number) {
        int scale = fraction == null ? 0 : fraction.length();
        BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_UP);
        String digits = rounded.unscaledValue().abs().toString();
        digits = "0".repeat(Math.max(0, scale - digits.length())) + digits;
        int point = digits.length() - scale;
        String text;
        if (point > whole.chars().filter(Character::isDigit).count()) {
            text = (whole + (fraction == null ? "" : "." + fraction))
                    .replaceAll("[Gg]", ",")
                    .replaceAll("\\d", "#");
        } else {
            text = wholePart(digits.substring(0, point)) + fractionPart(digits.substring(point));
        }
        String sign = rounded.signum() < 0 ? "-" : signed ? "+" : "";
        String shown = sign + (text.equals(".") ? "0." : text);
        int width = 1 + whole.length() + (fraction == null ? 0 : 1 + scale);
        return prefix + (padded ? " ".repeat(Math.max(0, width - shown.length())) : "") + shown + suffix;
    }

    /** Fills the pattern from the right, until the digits and the places that demand a zero are used up. */
    private String wholePart(String digits) {
        StringBuilder text = new StringBuilder();
        int firstZero = whole.indexOf('0');
        int left = digits.length();
        for (int place = whole.length() - 1; left > 0 || (firstZero >= 0 && place >= firstZero); place--) {
            if (Character.isDigit(whole.charAt(place))) {
                text.append(left > 0 ? digits.charAt(--left) : '0');
            } else {
                text.append(',');
            }
        }
        return text.reverse().toString();
    }

    private String fractionPart(String digits) {
        if (fraction == null) {
            return "";
        }
        int end = digits.length();
        while (!padded && end > fraction.lastIndexOf('0') + 1 && digits.charAt(end - 1) == '0') {
            end--;
        }
        return "." + digits.substring(0, end);
    }
}
