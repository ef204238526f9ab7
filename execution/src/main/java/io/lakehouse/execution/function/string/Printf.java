package io.lakehouse.execution.function.string;

import com.google.re2j.Pattern;
import io.lakehouse.execution.function.kernel.Kernels;
import io.lakehouse.execution.function.kernel.Row;
import io.lakehouse.execution.function.kernel.SizeLimits;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.text.ValueText;
import java.util.IllegalFormatException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The {@code format} function. */
final class Printf {
    /** A width or precision of 10,000 or more, for which the formatter would allocate before any limit is checked. */
    private static final Pattern HUGE_FIELD = Pattern.compile("%[-#+ ,(<$.\\d]*[1-9]\\d{4}");

    private Printf() {}

    static @Nullable String format(Row row) {
        if (row.isNull(0)) {
            return null;
        }
        String format = row.prepared(0, String.class, Printf::checked);
        @Nullable Object[] values = new Object[row.count() - 1];
        long longest = 0;
        for (int i = 0; i < values.length; i++) {
            values[i] = argument(row, i + 1);
            longest = Math.max(longest, values[i] instanceof String text ? text.length() : 0);
        }
        SizeLimits.checkBytes(
                longest, format.chars().filter(character -> character == '%').count());
        try {
            return String.format(Locale.ROOT, format, values);
        } catch (IllegalFormatException e) {
            throw Kernels.invalid(
                    "The format '" + Kernels.abbreviate(format) + "' does not fit its values: " + e.getMessage());
        }
    }

    private static String checked(String format) {
        if (HUGE_FIELD.matcher(format.replace("%%", "")).find()) {
            throw new LakehouseException(
                    ErrorCode.LIMIT_EXCEEDED, "A width or precision in a format must be below 10000");
        }
        return format;
    }

    private static @Nullable Object argument(Row row, int index) {
        Object value = row.valueOrNull(index);
        return value == null || row.type(index).kind().isNumeric() || value instanceof Boolean
                ? value
                : ValueText.format(row.type(index), value, row.zone());
    }
}
