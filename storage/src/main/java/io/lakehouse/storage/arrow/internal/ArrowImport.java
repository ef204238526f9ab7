package io.lakehouse.storage.arrow.internal;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.WideDecimalVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.util.ArrowBufPointer;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.ElementAddressableVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Copies an Arrow vector onto the heap, as the type that {@link ArrowTypes} chose for it. */
final class ArrowImport {
    private static final long MILLIS_PER_DAY = 86_400_000;

    private final DictionaryProvider dictionaries;

    ArrowImport(DictionaryProvider dictionaries) {
        this.dictionaries = dictionaries;
    }

    Vector copy(FieldVector source, DataType type) {
        int size = source.getValueCount();
        if (size == 0 || source.getNullCount() == size) {
            return ConstantVector.of(type, null, size);
        }
        if (source instanceof ExtensionTypeVector<?> extension) {
            return copy(extension.getUnderlyingVector(), type);
        }
        long[] validity = source.getNullCount() == 0 ? null : bits(source.getValidityBuffer(), size);
        if (source.getField().getDictionary() != null) {
            return dictionary(source, type, validity);
        }
        return switch (type.kind()) {
            case BOOLEAN -> new BooleanVector(type, size, bits(source.getDataBuffer(), size), validity);
            case REAL, DOUBLE -> doubles(source, type, validity);
            case DECIMAL -> decimals(source, type, validity);
            case VARCHAR, VARBINARY, UUID -> bytes(source, type, validity);
            case VARIANT -> variants(source, validity);
            case ARRAY, MAP -> lists(source, type, validity);
            case STRUCT -> new StructVector(type, size, children(source, type), validity);
            default -> integers(source, type, validity);
        };
    }

    private Vector dictionary(FieldVector source, DataType type, long @Nullable [] validity) {
        Vector entries = copy(
                dictionaries.lookup(source.getField().getDictionary().getId()).getVector(), type);
        int[] codes = new int[source.getValueCount()];
        for (int row = 0; row < codes.length; row++) {
            long code = source.isNull(row) ? 0 : ((BaseIntVector) source).getValueAsLong(row);
            if (code < 0 || code >= entries.size()) {
                throw invalid(source, "has the index " + code + ", which its dictionary lacks");
            }
            codes[row] = (int) code;
        }
        return DictionaryVector.of(codes.length, codes, entries, validity);
    }

    /** Integers, and the dates and times that are stored as integers. */
    private static Vector integers(FieldVector source, DataType type, long @Nullable [] validity) {
        int size = source.getValueCount();
        ArrowType sourceType = source.getField().getType();
        int width = ((BaseFixedWidthVector) source).getTypeWidth();
        boolean unsigned = sourceType instanceof ArrowType.Int integer && !integer.getIsSigned();
        long mask = unsigned ? -1L >>> (Long.SIZE - width * Byte.SIZE) : -1L;
        ByteBuffer data = onHeap(source.getDataBuffer(), size, width);
        long[] values = new long[size];
        for (int row = 0; row < size; row++) {
            boolean present = validity == null || Bits.get(validity, row);
            values[row] = present ? signedAt(data, row, width) & mask : 0;
        }
        if (!type.kind().isNanosecond()) {
            convertUnit(source, values);
        }
        if (type.layout() == Layout.LONG) {
            return new LongVector(type, size, values, validity);
        }
        int[] narrow = new int[size];
        for (int row = 0; row < size; row++) {
            narrow[row] = (int) values[row];
            if (narrow[row] != values[row]) {
                throw invalid(source, "holds a value outside the range of " + type);
            }
        }
        return new IntVector(type, size, narrow, validity);
    }

    private static long signedAt(ByteBuffer data, int row, int width) {
        return switch (width) {
            case Byte.BYTES -> data.get(row);
            case Short.BYTES -> data.getShort(row * width);
            case Integer.BYTES -> data.getInt(row * width);
            default -> data.getLong(row * width);
        };
    }

    /** Dates become days, and times of every kind microseconds. */
    private static void convertUnit(FieldVector source, long[] values) {
        ArrowType type = source.getField().getType();
        TimeUnit unit = timeUnit(type);
        if (type instanceof ArrowType.Date date && date.getUnit() == DateUnit.MILLISECOND) {
            divide(source, values, MILLIS_PER_DAY);
        } else if (unit == TimeUnit.NANOSECOND) {
            divide(source, values, 1000);
        } else if (unit != TimeUnit.MICROSECOND) {
            long factor = unit == TimeUnit.SECOND ? 1_000_000 : 1000;
            for (int row = 0; row < values.length; row++) {
                if (values[row] > Long.MAX_VALUE / factor || values[row] < Long.MIN_VALUE / factor) {
                    throw invalid(source, "holds a time too far from 1970 to count in microseconds");
                }
                values[row] *= factor;
            }
        }
    }

    private static TimeUnit timeUnit(ArrowType type) {
        if (type instanceof ArrowType.Timestamp timestamp) {
            return timestamp.getUnit();
        }
        if (type instanceof ArrowType.Time time) {
            return time.getUnit();
        }
        return type instanceof ArrowType.Duration duration ? duration.getUnit() : TimeUnit.MICROSECOND;
    }

    private static void divide(FieldVector source, long[] values, long divisor) {
        for (int row = 0; row < values.length; row++) {
            if (values[row] % divisor != 0) {
                throw invalid(source, "holds the value " + values[row] + ", which its SQL type would round");
            }
            values[row] /= divisor;
        }
    }

    private static Vector doubles(FieldVector source, DataType type, long @Nullable [] validity) {
        double[] values = new double[source.getValueCount()];
        if (type.equals(DataType.DOUBLE)) {
            onHeap(source.getDataBuffer(), values.length, Double.BYTES)
                    .asDoubleBuffer()
                    .get(values);
        } else {
            for (int row = 0; row < values.length; row++) {
                values[row] = source.isNull(row) ? 0 : ((FloatingPointVector) source).getValueAsDouble(row);
            }
        }
        return new DoubleVector(type, values.length, values, validity);
    }

    /** From 128-bit decimals, or from unsigned longs, which have no high word. */
    private static Vector decimals(FieldVector source, DataType type, long @Nullable [] validity) {
        int size = source.getValueCount();
        int width = ((BaseFixedWidthVector) source).getTypeWidth();
        ByteBuffer data = onHeap(source.getDataBuffer(), size, width);
        long[] low = new long[size];
        long[] high = new long[size];
        for (int row = 0; row < size; row++) {
            low[row] = data.getLong();
            high[row] = width == Long.BYTES ? 0 : data.getLong();
        }
        return type.layout() == Layout.LONG
                ? new LongVector(type, size, low, validity)
                : new WideDecimalVector(type, size, low, high, validity);
    }

    private static BytesVector bytes(FieldVector source, DataType type, long @Nullable [] validity) {
        int size = source.getValueCount();
        if (source instanceof BaseVariableWidthVector) {
            int[] offsets = new int[size + 1];
            onHeap(source.getOffsetBuffer(), size + 1, Integer.BYTES)
                    .asIntBuffer()
                    .get(offsets);
            byte[] data = new byte[offsets[size]];
            source.getDataBuffer().getBytes(0, data);
            return new BytesVector(type, size, offsets, data, validity);
        }
        BytesVector.Builder builder = new BytesVector.Builder(type, size);
        ArrowBufPointer pointer = new ArrowBufPointer();
        byte[] value = new byte[0];
        for (int row = 0; row < size; row++) {
            if (source.isNull(row)) {
                builder.appendNull();
                continue;
            }
            ((ElementAddressableVector) source).getDataPointer(row, pointer);
            int length = Math.toIntExact(pointer.getLength());
            if (value.length < length) {
                value = new byte[length];
            }
            ArrowBuf buffer = Objects.requireNonNull(pointer.getBuf());
            buffer.getBytes(pointer.getOffset(), value, 0, length);
            builder.append(value, 0, length);
        }
        return builder.build();
    }

    private static Vector variants(FieldVector source, long @Nullable [] validity) {
        int size = source.getValueCount();
        BytesVector metadata = bytes(source.getChildrenFromFields().get(0), DataType.VARBINARY, null);
        BytesVector values = bytes(source.getChildrenFromFields().get(1), DataType.VARBINARY, null);
        int[] offsets = new int[size + 1];
        byte[] data = new byte[Math.addExact(metadata.offsets()[size], values.offsets()[size])];
        for (int row = 0; row < size; row++) {
            int middle = offsets[row] + metadata.length(row);
            System.arraycopy(metadata.data(), metadata.offsets()[row], data, offsets[row], metadata.length(row));
            System.arraycopy(values.data(), values.offsets()[row], data, middle, values.length(row));
            offsets[row + 1] = middle + values.length(row);
        }
        return new BytesVector(DataType.VARIANT, size, offsets, data, validity);
    }

    private Vector lists(FieldVector source, DataType type, long @Nullable [] validity) {
        int size = source.getValueCount();
        int[] offsets = new int[size + 1];
        for (int i = 0; i <= size; i++) {
            if (source instanceof FixedSizeListVector fixed) {
                offsets[i] = Math.multiplyExact(i, fixed.getListSize());
            } else if (source instanceof LargeListVector) {
                offsets[i] = Math.toIntExact(source.getOffsetBuffer().getLong((long) i * Long.BYTES));
            } else {
                offsets[i] = source.getOffsetBuffer().getInt((long) i * Integer.BYTES);
            }
        }
        Vector elements = copy(source.getChildrenFromFields().get(0), type.elementType());
        return new ListVector(type, size, offsets, elements, validity);
    }

    private List<Vector> children(FieldVector source, DataType type) {
        List<Vector> children = new ArrayList<>();
        for (FieldVector child : source.getChildrenFromFields()) {
            children.add(copy(child, type.childType(children.size())));
        }
        return children;
    }

    private static long[] bits(ArrowBuf buffer, int size) {
        long[] words = Bits.allClear(size);
        byte[] bytes = new byte[words.length * Long.BYTES];
        buffer.getBytes(0, bytes, 0, (size + Byte.SIZE - 1) / Byte.SIZE);
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words);
        return words;
    }

    private static ByteBuffer onHeap(ArrowBuf buffer, int count, int width) {
        byte[] bytes = new byte[Math.multiplyExact(count, width)];
        buffer.getBytes(0, bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    private static LakehouseException invalid(FieldVector source, String problem) {
        return new LakehouseException(
                ErrorCode.INVALID_ARGUMENT, "The Arrow field '" + source.getName() + "' " + problem);
    }
}
