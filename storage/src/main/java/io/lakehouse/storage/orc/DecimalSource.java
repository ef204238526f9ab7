package io.lakehouse.storage.orc;

import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.orc.Stripe.StreamKind;
import io.lakehouse.storage.orc.stream.IntegerRuns;
import io.lakehouse.storage.orc.stream.OrcStream;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Decimals: zigzag numbers of up to 128 bits in seven-bit groups, each with a scale of its own in a second stream. */
final class DecimalSource implements ValueSource {
    private static final int GROUP_BITS = 7;
    private static final int MORE_GROUPS = 0x80;

    private final DataType type;
    private final OrcStream data;
    private final IntegerRuns scales;

    /** The words of the number last read. */
    private long low;

    private long high;

    DecimalSource(Stripe stripe, OrcField field) {
        type = field.type();
        data = stripe.open(field, StreamKind.DATA);
        scales = stripe.signed(field, StreamKind.SECONDARY);
    }

    @Override
    public Vector read(int count) {
        WideDecimalVector.Builder values = new WideDecimalVector.Builder(type, count);
        for (long scale : scales.read(count)) {
            readNumber();
            rescale(type.scale() - scale);
            values.append(high, low);
        }
        WideDecimalVector wide = values.build();
        if (type.layout() == Layout.WIDE_DECIMAL) {
            return wide;
        }
        Damage.check(wide.high() == null, "a decimal has more digits than its type");
        return new LongVector(type, count, wide.low(), null);
    }

    private void readNumber() {
        long foldedLow = 0;
        long foldedHigh = 0;
        int group = MORE_GROUPS;
        for (int shift = 0; group >= MORE_GROUPS; shift += GROUP_BITS) {
            Damage.check(shift < 2 * Long.SIZE, "a decimal has more than 128 bits");
            group = data.readUnsignedByte();
            long bits = group & (MORE_GROUPS - 1);
            if (shift >= Long.SIZE) {
                foldedHigh |= bits << (shift - Long.SIZE);
            } else {
                foldedLow |= bits << shift;
                foldedHigh |= shift == 0 ? 0 : bits >>> (Long.SIZE - shift);
            }
        }
        long sign = -(foldedLow & 1);
        low = (foldedLow >>> 1 | foldedHigh << 63) ^ sign;
        high = (foldedHigh >>> 1) ^ sign;
    }

    /** Writers drop trailing zeros, so most values are short of their column's scale. */
    private void rescale(long addedScale) {
        Damage.check(
                addedScale >= -DataType.MAX_PRECISION && addedScale <= 2 * DataType.MAX_PRECISION,
                "a decimal has an impossible scale");
        for (long i = 0; i < addedScale; i++) {
            Damage.check(
                    high >= Long.MIN_VALUE / 10 - 1 && high <= Long.MAX_VALUE / 10,
                    "a decimal has more digits than its type");
            // The carry is the high word of the low word's unsigned product.
            high = high * 10 + Math.multiplyHigh(low, 10) + (low < 0 ? 10 : 0);
            low *= 10;
        }
        if (addedScale < 0) {
            byte[] bytes = ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(high)
                    .putLong(low)
                    .array();
            BigInteger[] division = new BigInteger(bytes).divideAndRemainder(BigInteger.TEN.pow((int) -addedScale));
            Damage.check(division[1].signum() == 0, "a decimal has more fraction digits than its type");
            high = division[0].shiftRight(Long.SIZE).longValue();
            low = division[0].longValue();
        }
    }
}
