package io.lakehouse.jdbc.internal.statement;

import io.lakehouse.planner.api.Load;
import io.lakehouse.planner.api.Parameter;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Surrogates;
import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BooleanVector;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import io.lakehouse.storage.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers values, a row at a time, into batches for a load, and writes them whenever they fill a portion. A value of
 * its column's own type is stored without boxing; any other is converted as INSERT would.
 */
public final class RowBuffer {
    /** Large enough for files of a useful size, and small beside the heap. */
    private static final long PORTION_BYTES =
            Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 16);

    /** A batch ends early once its strings and binaries reach this size. */
    private static final int BATCH_BYTES = 4 << 20;

    private final Load load;
    private final ZoneId zone;
    private final DataType[] types;
    private final VectorBuilder[] builders;
    private final List<Batch> portion = new ArrayList<>();
    private long portionBytes;
    private long batchBytes;
    private int batchRows;
    private int column;
    private long rows;

    public RowBuffer(Load load, ZoneId zone) {
        this.load = load;
        this.zone = zone;
        this.types = load.columns().types().stream().map(DataType::plain).toArray(DataType[]::new);
        this.builders = new VectorBuilder[types.length];
        startBatch();
    }

    /** The rows that have been ended. */
    public long rows() {
        return rows;
    }

    public boolean isEmpty() {
        return rows == 0 && column == 0;
    }

    public void add(boolean value) {
        if (nextKind() == TypeKind.BOOLEAN) {
            ((BooleanVector.Builder) builders[column++]).append(value);
        } else {
            addObject(value);
        }
    }

    public void add(long value) {
        TypeKind kind = nextKind();
        if (kind == TypeKind.BIGINT) {
            ((LongVector.Builder) builders[column++]).append(value);
        } else if (kind == TypeKind.INTEGER && (int) value == value) {
            ((IntVector.Builder) builders[column++]).append((int) value);
        } else {
            addObject(value);
        }
    }

    public void add(float value) {
        if (nextKind() == TypeKind.REAL) {
            ((DoubleVector.Builder) builders[column++]).append(value);
        } else {
            addObject(value);
        }
    }

    public void add(double value) {
        if (nextKind() == TypeKind.DOUBLE) {
            ((DoubleVector.Builder) builders[column++]).append(value);
        } else {
            addObject(value);
        }
    }

    public void addObject(@Nullable Object value) {
        TypeKind kind = nextKind();
        if (value == null) {
            builders[column].appendNull();
        } else if (kind == TypeKind.VARCHAR && value instanceof String text) {
            ((BytesVector.Builder) builders[column]).append(Surrogates.requirePairs(text));
            batchBytes += text.length();
        } else {
            Parameter parameter = Parameters.of(Parameters.readyFor(types[column], value), zone);
            builders[column].appendValue(
                    fits(parameter.type(), types[column]) ? parameter.value() : load.convert(column, parameter));
            batchBytes += value instanceof byte[] bytes ? bytes.length : 0;
        }
        column++;
    }

    /** Whether a value of one type is, as it stands, one of the other. */
    private static boolean fits(DataType from, DataType to) {
        if (from.kind() == TypeKind.DECIMAL && to.kind() == TypeKind.DECIMAL) {
            return from.scale() == to.scale() && from.precision() <= to.precision();
        }
        return from.equals(to);
    }

    private TypeKind nextKind() {
        if (column == types.length) {
            throw wrongWidth("more");
        }
        return types[column].kind();
    }

    /** Ends a row. True if a portion is now full, and should be {@linkplain #flush written}. */
    public boolean endRow() {
        if (column < types.length) {
            throw wrongWidth(String.valueOf(column));
        }
        column = 0;
        rows++;
        if (++batchRows == Batch.TARGET_SIZE || batchBytes >= BATCH_BYTES) {
            endBatch();
        }
        return portionBytes >= PORTION_BYTES;
    }

    /** Writes every row so far. Fails if one has not been ended. */
    public void flush() {
        if (column > 0) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT, "Row " + (rows + 1) + " was not ended: call endRow()");
        }
        endBatch();
        if (!portion.isEmpty()) {
            load.write(List.copyOf(portion));
            portion.clear();
            portionBytes = 0;
        }
    }

    private void endBatch() {
        if (batchRows > 0) {
            List<Vector> vectors = Stream.of(builders).map(VectorBuilder::build).toList();
            portion.add(new Batch(vectors, batchRows));
            portionBytes += vectors.stream().mapToLong(Vector::retainedBytes).sum();
            startBatch();
        }
    }

    private void startBatch() {
        Arrays.setAll(builders, index -> VectorBuilder.create(types[index], Batch.TARGET_SIZE));
        batchRows = 0;
        batchBytes = 0;
    }

    private LakehouseException wrongWidth(String given) {
        return new LakehouseException(
                ErrorCode.INVALID_ARGUMENT,
                "A row needs " + types.length + " values, for "
                        + String.join(", ", load.columns().names()) + ", and this one has " + given);
    }
}
