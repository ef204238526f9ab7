package io.lakehouse.storage.orc;

import io.lakehouse.storage.bytes.ByteWriter;
import io.lakehouse.storage.bytes.Damage;
import io.lakehouse.storage.bytes.LittleEndian;
import io.lakehouse.storage.file.convert.Conversion;
import io.lakehouse.storage.file.convert.LegacyCalendar;
import io.lakehouse.storage.file.convert.Promotions;
import io.lakehouse.storage.orc.Stripe.StreamKind;
import io.lakehouse.storage.orc.stream.ByteRuns;
import io.lakehouse.storage.orc.stream.IntegerRuns;
import io.lakehouse.storage.orc.stream.OrcStream;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;

/** Decodes the values of the columns that have no parts. */
final class PrimitiveSources {
    private PrimitiveSources() {}

    static ValueSource open(Stripe stripe, OrcField field, DataType wanted) {
        DataType type = field.type();
        if (type.kind().isTimestamp() && wanted.kind().isTimestamp()) {
            return new TimestampSource(stripe, field, wanted);
        }
        Conversion promotion = Promotions.between(type, wanted);
        if (type.layout() == Layout.BYTES) {
            return stripe.hasDictionary(field)
                    ? dictionary(stripe, field, promotion)
                    : strings(stripe, field, StreamKind.DATA).andThen(promotion);
        }
        ValueSource stored = switch (field.kind()) {
            case BOOLEAN -> {
                ByteRuns runs = new ByteRuns(stripe.open(field, StreamKind.DATA));
                yield count -> new BooleanVector(type, count, runs.readBits(count), null);
            }
            case BYTE -> bytes(new ByteRuns(stripe.open(field, StreamKind.DATA)));
            case FLOAT, DOUBLE -> floatingPoint(stripe.open(field, StreamKind.DATA), type);
            case DECIMAL -> new DecimalSource(stripe, field);
            case TIMESTAMP, TIMESTAMP_INSTANT -> new TimestampSource(stripe, field, type);
            default -> integers(stripe, field, type);
        };
        return stored.andThen(promotion);
    }

    private static ValueSource bytes(ByteRuns runs) {
        return count -> {
            int[] values = new int[count];
            for (int i = 0; i < count; i++) {
                values[i] = runs.next();
            }
            return new IntVector(DataType.TINYINT, count, values, null);
        };
    }

    private static ValueSource integers(Stripe stripe, OrcField field, DataType type) {
        IntegerRuns runs = stripe.signed(field, StreamKind.DATA);
        ValueSource longs = count -> new LongVector(DataType.BIGINT, count, runs.read(count), null);
        if (type.kind() != TypeKind.DATE) {
            return longs.andThen(Promotions.between(DataType.BIGINT, type));
        }
        ValueSource days = longs.andThen(Conversion.map(type, Math::toIntExact));
        return stripe.hasLegacyCalendar() ? days.andThen(Conversion.map(type, LegacyCalendar::rebaseDays)) : days;
    }

    private static ValueSource floatingPoint(OrcStream data, DataType type) {
        int width = type.kind() == TypeKind.REAL ? Float.BYTES : Double.BYTES;
        ByteWriter bytes = new ByteWriter(0);
        return count -> {
            bytes.truncate(0);
            data.copyTo(bytes, (long) count * width);
            double[] values = new double[count];
            for (int i = 0; i < count; i++) {
                values[i] = width == Float.BYTES
                        ? Float.intBitsToFloat(LittleEndian.getInt(bytes.array(), i * width))
                        : Double.longBitsToDouble(LittleEndian.getLong(bytes.array(), i * width));
            }
            return new DoubleVector(type, count, values, null);
        };
    }

    private static ValueSource strings(Stripe stripe, OrcField field, StreamKind kind) {
        IntegerRuns lengths = stripe.unsigned(field, StreamKind.LENGTH);
        OrcStream data = stripe.open(field, kind);
        DataType type = field.type();
        ValueSource strings = count -> {
            int[] offsets = ValueSource.readOffsets(lengths, count);
            ByteWriter bytes = new ByteWriter(0);
            data.copyTo(bytes, offsets[count]);
            return new BytesVector(type, count, offsets, bytes.array(), null);
        };
        if (type.kind() == TypeKind.UUID) {
            return strings.andThen(Promotions.between(DataType.VARBINARY, type));
        }
        return field.kind() == OrcField.Kind.CHAR ? strings.andThen(PrimitiveSources::trimPadding) : strings;
    }

    private static Vector trimPadding(Vector vector) {
        BytesVector padded = (BytesVector) vector;
        BytesVector.Builder trimmed = new BytesVector.Builder(padded.type(), padded.size());
        for (int row = 0; row < padded.size(); row++) {
            int start = padded.offsets()[row];
            int length = padded.length(row);
            while (length > 0 && padded.data()[start + length - 1] == ' ') {
                length--;
            }
            trimmed.append(padded.data(), start, length);
        }
        return trimmed.build();
    }

    private static ValueSource dictionary(Stripe stripe, OrcField field, Conversion promotion) {
        Vector entries = promotion.apply(strings(stripe, field, StreamKind.DICTIONARY_DATA)
                .readInSteps(field.type(), stripe.dictionarySize(field)));
        IntegerRuns runs = stripe.unsigned(field, StreamKind.DATA);
        return count -> {
            long[] stored = runs.read(count);
            int[] codes = new int[count];
            for (int i = 0; i < count; i++) {
                Damage.check(stored[i] >= 0 && stored[i] < entries.size(), "a code lies outside its dictionary");
                codes[i] = (int) stored[i];
            }
            return DictionaryVector.of(count, codes, entries, null);
        };
    }
}
