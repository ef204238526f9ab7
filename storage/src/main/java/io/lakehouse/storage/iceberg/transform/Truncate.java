package io.lakehouse.storage.iceberg.transform;

import io.lakehouse.storage.filter.ColumnStatistics;
import io.lakehouse.storage.iceberg.schema.Prefixes;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A number rounded down to a multiple of the width, or a prefix of that many code points or bytes. */
record Truncate(int width) implements Transform {
    @Override
    public boolean accepts(DataType source) {
        return switch (source.kind()) {
            case INTEGER, BIGINT, DECIMAL, VARCHAR -> true;
            case VARBINARY -> source.precision() == 0;
            default -> false;
        };
    }

    @Override
    public DataType resultType(DataType source) {
        return source;
    }

    /** The lowest integers wrap around, as they do in other writers. */
    @Override
    public Vector apply(Vector source) {
        Vector flat = source.flatten();
        if (flat instanceof IntVector ints) {
            int[] results = new int[flat.size()];
            Arrays.setAll(results, row -> ints.values()[row] - Math.floorMod(ints.values()[row], width));
            return new IntVector(flat.type(), flat.size(), results, flat.validity());
        }
        if (flat instanceof LongVector longs) {
            long[] results = new long[flat.size()];
            Arrays.setAll(results, row -> longs.values()[row] - Math.floorMod(longs.values()[row], width));
            return new LongVector(flat.type(), flat.size(), results, flat.validity());
        }
        return flat instanceof BytesVector bytes ? prefixes(bytes) : roundDown((WideDecimalVector) flat);
    }

    private Vector roundDown(WideDecimalVector decimals) {
        WideDecimalVector.Builder results = new WideDecimalVector.Builder(decimals.type(), decimals.size());
        BigInteger modulus = BigInteger.valueOf(width);
        for (int row = 0; row < decimals.size(); row++) {
            long low = decimals.low()[row];
            if (decimals.isNull(row)) {
                results.appendNull();
            } else if (low >= 0 && decimals.high(row) == 0) {
                results.append(0, low - low % width);
            } else {
                BigInteger unscaled = decimals.unscaled(row);
                results.append(unscaled.subtract(unscaled.mod(modulus)));
            }
        }
        return results.build();
    }

    private Vector prefixes(BytesVector values) {
        boolean text = values.type().kind() == TypeKind.VARCHAR;
        BytesVector.Builder results = new BytesVector.Builder(values.type(), values.size());
        for (int row = 0; row < values.size(); row++) {
            int from = values.offsets()[row];
            int length = values.length(row);
            results.append(
                    values.data(), from, text ? utf8Prefix(values.data(), from, length) : Math.min(length, width));
        }
        return results.build().masked(values.validity());
    }

    private int utf8Prefix(byte[] data, int from, int length) {
        int codePoints = 0;
        for (int i = 0; i < length; i++) {
            boolean startsCodePoint = (data[from + i] & 0xC0) != 0x80;
            if (startsCodePoint && codePoints++ == width) {
                return i;
            }
        }
        return length;
    }

    @Override
    public ColumnStatistics sourceStatistics(DataType source, ColumnStatistics results) {
        Object upper = results.upper();
        if (upper == null || mayHaveWrapped(upper)) {
            return SourceRange.of(null, null, results);
        }
        return SourceRange.of(results.lower(), highestSourceOf(upper), results);
    }

    private boolean mayHaveWrapped(Object result) {
        if (result instanceof Integer number) {
            return number > Integer.MAX_VALUE - width;
        }
        return result instanceof Long number && (number > Long.MAX_VALUE - width || number % width != 0);
    }

    private @Nullable Object highestSourceOf(Object result) {
        if (result instanceof Integer number) {
            return number + (width - 1);
        }
        if (result instanceof Long number) {
            return number + (width - 1);
        }
        if (result instanceof BigDecimal number) {
            return number.add(BigDecimal.valueOf(width - 1L, number.scale()));
        }
        return Prefixes.length(result) < width ? result : Prefixes.successor(result);
    }

    @Override
    public String fieldName(String column) {
        return column + "_trunc";
    }

    @Override
    public String toString() {
        return "truncate[" + width + "]";
    }
}
