package io.lakehouse.execution.function.kernel;

import static java.util.Objects.requireNonNull;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.DoubleVector;
import io.lakehouse.storage.vector.IntVector;
import io.lakehouse.storage.vector.LongVector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arguments of one row, for {@linkplain Kernels#perRow functions that work a row at a time}. */
public final class Row {
    private final Invocation call;
    private int row;

    Row(Invocation call) {
        this.call = call;
    }

    void moveTo(int newRow) {
        row = newRow;
    }

    public Invocation call() {
        return call;
    }

    public int count() {
        return call.argumentCount();
    }

    public DataType type(int index) {
        return call.type(index);
    }

    public ZoneId zone() {
        return call.zone();
    }

    public boolean isNull(int index) {
        return call.argument(index).isNull(row);
    }

    public @Nullable Object valueOrNull(int index) {
        return call.argument(index).value(row);
    }

    /** A boxed argument that is known not to be null. */
    public Object value(int index) {
        return requireNonNull(valueOrNull(index));
    }

    /** Every argument from a position on, boxed. */
    public List<@Nullable Object> valuesFrom(int first) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = first; i < count(); i++) {
            values.add(valueOrNull(i));
        }
        return values;
    }

    /** An argument of the int or long layout. */
    public long integer(int index) {
        int position = call.position(index, row);
        return call.values(index) instanceof IntVector ints
                ? ints.values()[position]
                : ((LongVector) call.values(index)).values()[position];
    }

    /** An optional argument of the int or long layout. */
    public long integerOr(int index, long absent) {
        return index < count() ? integer(index) : absent;
    }

    public double real(int index) {
        return ((DoubleVector) call.values(index)).values()[call.position(index, row)];
    }

    public String string(int index) {
        return ((BytesVector) call.values(index)).string(call.position(index, row));
    }

    public String stringOr(int index, String absent) {
        return index < count() ? string(index) : absent;
    }

    public byte[] bytes(int index) {
        return ((BytesVector) call.values(index)).bytes(call.position(index, row));
    }

    /** An array's elements, a map's entries or a row's fields, in a list that the caller may change. */
    public List<@Nullable Object> list(int index) {
        return new ArrayList<>((List<?>) value(index));
    }

    /** What {@code prepare} makes of a text argument; it is made again only when the text changes. */
    public <T> T prepared(int index, Class<T> type, Function<String, T> prepare) {
        Object key = call.isConstant(index) ? call.values(index) : string(index);
        return call.prepared(key, type, unused -> prepare.apply(SizeLimits.checkPattern(string(index))));
    }
}
