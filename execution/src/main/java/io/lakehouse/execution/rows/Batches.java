package io.lakehouse.execution.rows;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Layout;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.Bits;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.DictionaryVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Puts batches and vectors together. */
public final class Batches {
    /** In place of a row number, stands for a row of nulls. */
    public static final int NO_ROW = -1;

    private Batches() {}

    /** The rows of at least one batch, end to end. */
    public static Batch concatenate(List<Batch> batches) {
        if (batches.size() == 1) {
            return batches.get(0);
        }
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < batches.get(0).columns().size(); column++) {
            List<Vector> parts = new ArrayList<>(batches.size());
            for (Batch batch : batches) {
                parts.add(batch.column(column));
            }
            columns.add(concatenateVectors(parts));
        }
        return new Batch(columns, batches.stream().mapToInt(Batch::size).sum());
    }

    /** The values of at least one vector, end to end, in a flat vector with no room to spare. */
    public static Vector concatenateVectors(List<Vector> parts) {
        DataType type = parts.get(0).type();
        int size = parts.stream().mapToInt(Vector::size).sum();
        if (type.layout() == Layout.BYTES) {
            return concatenateBytes(
                    parts.stream().map(part -> (BytesVector) part.flatten()).toList(), size);
        }
        VectorBuilder builder = VectorBuilder.create(type, size);
        parts.forEach(builder::appendAll);
        return builder.build();
    }

    private static Vector concatenateBytes(List<BytesVector> parts, int size) {
        long length = parts.stream()
                .mapToLong(part -> part.offsets()[part.size()] - part.offsets()[0])
                .sum();
        byte[] data = new byte[arrayLength(length)];
        int[] offsets = new int[size + 1];
        long[] validity = parts.stream().anyMatch(part -> part.validity() != null) ? Bits.allSet(size) : null;
        int first = 0;
        for (BytesVector part : parts) {
            int[] source = part.offsets();
            int count = part.size();
            System.arraycopy(part.data(), source[0], data, offsets[first], source[count] - source[0]);
            int shift = offsets[first] - source[0];
            for (int row = 1; row <= count; row++) {
                offsets[first + row] = source[row] + shift;
            }
            for (int row = 0; validity != null && row < count; row++) {
                if (part.isNull(row)) {
                    Bits.clear(validity, first + row);
                }
            }
            first += count;
        }
        return new BytesVector(parts.get(0).type(), size, offsets, data, validity);
    }

    /** The length as an int, or a clear failure if no array can be that long. */
    public static int arrayLength(long length) {
        if (length > Integer.MAX_VALUE - Long.SIZE) {
            throw new LakehouseException(ErrorCode.LIMIT_EXCEEDED, "One batch of a column would pass 2 GB");
        }
        return (int) length;
    }

    /** The batch with more columns after its own. */
    public static Batch append(Batch batch, List<? extends Vector> more) {
        List<Vector> columns = new ArrayList<>(batch.columns());
        columns.addAll(more);
        return new Batch(columns, batch.size());
    }

    /** The columns from {@code from} up to {@code to}. */
    public static Batch columns(Batch batch, int from, int to) {
        return new Batch(batch.columns().subList(from, to), batch.size());
    }

    /** The rows at the first {@code count} row numbers, which ascend strictly. */
    public static Batch select(Batch batch, int[] rows, int count) {
        return count == batch.size() ? batch : batch.gather(rows, count);
    }

    /** The column positions from {@code from} up to {@code to}. */
    public static List<Integer> positions(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    public static Batch empty(List<DataType> types) {
        return new BatchBuilder(types, 0).build();
    }

    /** Writes the numbers of the rows that are TRUE to {@code rows}, and returns how many there are. */
    public static int trueRows(Vector booleans, int[] rows) {
        BooleanVector flat = (BooleanVector) booleans.flatten();
        return Bits.toIndexes(requireNonNull(Bits.and(flat.bits(), flat.validity(), flat.size())), flat.size(), rows);
    }

    /** As {@link Vector#gather}, where a row number may be {@link #NO_ROW}. */
    public static Vector gatherOrNull(Vector vector, int[] rows, int count) {
        int[] present = new int[count];
        int[] codes = new int[count];
        long[] validity = Bits.allClear(count);
        int presentCount = 0;
        for (int i = 0; i < count; i++) {
            if (rows[i] != NO_ROW) {
                present[presentCount] = rows[i];
                codes[i] = presentCount++;
                Bits.set(validity, i);
            }
        }
        if (presentCount == 0) {
            return ConstantVector.of(vector.type(), null, count);
        }
        if (presentCount == count) {
            return vector.gather(present, count);
        }

        return DictionaryVector.of(count, codes, vector.gather(present, presentCount), validity);
    }

    /** The columns as the nameless fields of a struct. */
    public static Vector toStruct(Batch batch) {
        List<Field> fields = batch.columns().stream()
                .map(column -> Field.of("", column.type()))
                .toList();
        return new StructVector(DataType.struct(fields), batch.size(), batch.columns(), null);
    }
}
