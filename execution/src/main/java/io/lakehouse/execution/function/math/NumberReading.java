package io.lakehouse.execution.function.math;

import io.lakehouse.execution.function.Arguments;
import io.lakehouse.execution.function.Binding;
import io.lakehouse.execution.function.kernel.Forms;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a number by one of PostgreSQL's patterns. The text may have fewer digits than the pattern, and a sign on either
 * side. Anything else that the pattern does not allow is an error, where PostgreSQL would skip it.
 */
public final class NumberReading {
    /** That of a bare DECIMAL, for a pattern that is not a constant. */
    private static final int DEFAULT_SCALE = 9;

    private static final Pattern SYNTAX = Pattern.compile(
            "(?:FM)?(?:MI|[SL\\p{Sc}\\s])*+(?<whole>[90,G]*+)(?:[.D](?<fraction>[90]*+))?(?:MI|PR|[SL%\\p{Sc}\\s])*+",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern CURRENCY_MARK = Pattern.compile("[Ll\\p{Sc}]");
    private static final Pattern TEXT = Pattern.compile(
            "(?<before>[-+<]?)\\s*+(?<whole>\\d[\\d,]*+)?(?:\\.(?<fraction>\\d*+))?\\s*+(?<after>[-+>]?)");

    private final String source;
    private final long wholeDigits;
    private final int scale;
    private final boolean grouped;
    private final boolean hasCurrency;

    private NumberReading(String source) {
        Matcher parts = SYNTAX.matcher(source);
        if (!parts.matches() || (!source.contains("9") && !source.contains("0"))) {
            throw Kernels.invalid("The pattern '" + Kernels.abbreviate(source)
                    + "' is not supported for a number. Use 9, 0, a point or D, commas or G, S, MI, PR and L.");
        }
        this.source = source;
        wholeDigits = digits(parts.group("whole"));
        scale = Objects.requireNonNullElse(parts.group("fraction"), "").length();
        grouped = wholeDigits < parts.group("whole").length();
        hasCurrency = CURRENCY_MARK.matcher(source).find();
    }

    /** The form of {@code to_number}. */
    public static @Nullable Binding bind(Arguments arguments) {
        if (arguments.count() != 2) {
            return null;
        }
        int scale = arguments.constant(1) instanceof String pattern ? new NumberReading(pattern).scale : DEFAULT_SCALE;
        DataType type = DataType.decimal(DataType.MAX_PRECISION, Math.min(scale, DataType.MAX_PRECISION));
        return Forms.checked(
                arguments,
                List.of(DataType.VARCHAR, DataType.VARCHAR),
                type,
                Kernels.perRow(row ->
                        row.prepared(1, NumberReading.class, NumberReading::new).read(row.string(0), type)));
    }

    private BigDecimal read(String text, DataType type) {
        String bare = hasCurrency ? text.replaceFirst("\\p{Sc}", "") : text;
        Matcher parts = TEXT.matcher((source.contains("%") ? bare.replaceFirst("%", "") : bare).strip());
        if (!parts.matches()) {
            throw mismatch(text);
        }
        String whole = Objects.requireNonNullElse(parts.group("whole"), "");
        String fraction = Objects.requireNonNullElse(parts.group("fraction"), "");
        String signs = parts.group("before") + parts.group("after");
        boolean fits = digits(whole) <= Math.min(wholeDigits, type.precision() - type.scale())
                && fraction.length() <= Math.min(scale, type.scale())
                && (grouped || !whole.contains(","));
        if (!fits
                || (whole + fraction).isEmpty()
                || !List.of("", "+", "-", "<>").contains(signs)) {
            throw mismatch(text);
        }
        BigDecimal number = new BigDecimal(new BigInteger(whole.replace(",", "") + fraction), fraction.length());
        return (signs.equals("-") || signs.equals("<>") ? number.negate() : number).setScale(type.scale());
    }

    private static long digits(String text) {
        return text.chars().filter(Character::isDigit).count();
    }

    private LakehouseException mismatch(String text) {
        return new LakehouseException(
                ErrorCode.INVALID_CAST,
                "'" + Kernels.abbreviate(text) + "' is not a number of the pattern '" + Kernels.abbreviate(source)
                        + "'");
    }
}
