package io.lakehouse.storage.plain.cell;

import io.lakehouse.storage.text.NumberText;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;

/** Reads numbers of every type. */
final class NumberCells extends CellReader {
    private static final long[] POWERS_OF_TEN = new long[DataType.MAX_SHORT_PRECISION + 1];
    /** A REAL holds every whole number of this many digits. */
    private static final int REAL_DIGITS = 7;

    static {
        Arrays.setAll(POWERS_OF_TEN, exponent -> exponent == 0 ? 1 : POWERS_OF_TEN[exponent - 1] * 10);
    }

    private final ShortNumber number = new ShortNumber();
    private String currency = "";

    NumberCells(DataType type, Spelling spelling, Typing typing) {
        super(type, spelling, typing);
    }

    @Override
    void append(char[] chars, int from, int to, VectorBuilder column) {
        if (!number.scan(chars, from, to) || !number.isPlainUnder(spelling.mark()) || !appendShort(column)) {
            column.appendValue(parse(new String(chars, from, to - from)));
        }
    }

    /** False if the number needs rounding or a check of its range. */
    private boolean appendShort(VectorBuilder column) {
        int digits = number.wholeDigits + number.scale;
        TypeKind kind = type.kind();
        if (column instanceof DoubleVector.Builder doubles) {
            if (digits > (kind == TypeKind.REAL ? REAL_DIGITS : Numeral.DOUBLE_DIGITS)) {
                return false;
            }
            // Both operands are exact, so the quotient is the nearest value.
            double value = kind == TypeKind.REAL
                    ? (float) number.magnitude / (float) POWERS_OF_TEN[number.scale]
                    : (double) number.magnitude / (double) POWERS_OF_TEN[number.scale];
            doubles.append(number.negative ? -value : value);
            return true;
        }
        int scale = kind == TypeKind.DECIMAL ? type.scale() : 0;
        if (number.scale > scale || number.wholeDigits > safeWholeDigits()) {
            return false;
        }
        if (column instanceof IntVector.Builder integers) {
            integers.append((int) number.unscaled());
        } else if (column instanceof LongVector.Builder longs) {
            longs.append(number.unscaled() * POWERS_OF_TEN[scale - number.scale]);
        } else {
            column.appendValue(BigDecimal.valueOf(number.unscaled(), number.scale));
        }
        return true;
    }

    private int safeWholeDigits() {
        return switch (type.kind()) {
            case TINYINT -> 2;
            case SMALLINT -> 4;
            case INTEGER -> 9;
            case DECIMAL -> type.precision() - type.scale();
            default -> DataType.MAX_SHORT_PRECISION;
        };
    }

    private Object parse(String text) {
        List<Numeral> readings = spelling.numbers(text);
        if (readings.size() > 1) {
            throw ambiguous(
                    text,
                    "it could be " + readings.get(0).plain() + " or "
                            + readings.get(1).plain() + ". Give the option decimal_separator, as '.' or ','.");
        }
        if (readings.isEmpty()) {
            Double special = type.kind().isFloatingPoint() ? NumberText.parseDouble(text) : null;
            if (special == null || Double.isFinite(special)) {
                throw misfit(text, advice(text));
            }
            return special;
        }
        Numeral numeral = readings.get(0);
        currency = currency.isEmpty() ? numeral.currency() : currency;
        if (!numeral.currency().isEmpty() && !numeral.currency().equals(currency)) {
            throw misfit(
                    text, " An earlier row is in " + currency + ". Read the column as text to keep each currency.");
        }
        Object value =
                inferred && !isKept(numeral) ? null : spelling.conversions().cast(numeral.plain(), type);
        if (value == null) {
            throw misfit(text, "");
        }
        return value;
    }

    private boolean isKept(Numeral numeral) {
        return !numeral.codeLike()
                && switch (type.kind()) {
                    case DOUBLE -> numeral.fitsDouble();
                    case DECIMAL -> numeral.value().stripTrailingZeros().scale() <= type.scale();
                    default -> true;
                };
    }

    private String advice(String text) {
        if (!spelling.with(DecimalMark.UNKNOWN).numbers(text).isEmpty()) {
            return " Its decimal separator is not that of the other rows, or of the option decimal_separator.";
        }
        return text.endsWith("%") ? " Read it as text, and take away the percent sign in SQL." : "";
    }
}
