package io.lakehouse.storage.scan;

import io.lakehouse.storage.file.ColumnReader;
import io.lakehouse.storage.snapshot.ScanMetrics;
import io.lakehouse.storage.snapshot.ScanMetrics.Counter;
import io.lakehouse.storage.snapshot.StreamTask;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.ListVector;
import io.lakehouse.storage.vector.StructVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filters and projects the rows of a {@link StreamTask}. */
final class StreamReader implements BatchReader {
    private final ScanMetrics metrics;
    private final SelectiveReader selective;

    /** For each column of the selective reader, the whole column that holds it. */
    private final List<Field> declared;

    private final List<Field> streamed;
    private final BatchReader source;
    private Batch batch = new Batch(List.of(), 0);
    private int row;

    StreamReader(ScanContext context, StreamTask task) {
        metrics = context.metrics();
        selective = context.newReader(context.request().filter(), List.of());
        declared = selective.columns().stream()
                .map(column -> context.pathTo(column).get(0))
                .toList();
        streamed = declared.stream().distinct().toList();
        source = task.open(streamed, context.request().work());
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            while (row == batch.size()) {
                Batch following = source.next();
                if (following == null) {
                    return null;
                }
                batch = following;
                row = 0;
                metrics.add(Counter.ROWS, batch.size());
            }
            int size = Math.min(Batch.TARGET_SIZE, batch.size() - row);
            selective.startWindow(size);
            Batch result = selective.read(windowReaders());
            row += size;
            if (result != null) {
                metrics.add(Counter.ROWS_RETURNED, result.size());
                return result;
            }
        }
    }

    private List<ColumnReader> windowReaders() {
        List<ColumnReader> readers = new ArrayList<>();
        for (int i = 0; i < declared.size(); i++) {
            Field whole = declared.get(i);
            DataType wanted = selective.columns().get(i).type();
            readers.add(new WindowReader(batch.column(streamed.indexOf(whole)), row, whole.type(), wanted));
        }
        return readers;
    }

    @Override
    public void close() {
        source.close();
    }

    /** Serves one window only. */
    private record WindowReader(Vector vector, int from, DataType whole, DataType wanted) implements ColumnReader {
        @Override
        public Vector read(int rowCount) {
            return dropMembers(vector.slice(from, rowCount), whole, wanted);
        }

        @Override
        public void skip(int rowCount) {}
    }

    private static Vector dropMembers(Vector vector, DataType whole, DataType wanted) {
        if (!wanted.kind().isNested() || wanted.equals(whole)) {
            return vector;
        }
        Vector flat = vector.flatten();
        if (flat instanceof ListVector lists) {
            Vector elements = dropMembers(lists.elements(), whole.elementType(), wanted.elementType());
            return new ListVector(wanted, lists.size(), lists.offsets(), elements, lists.validity());
        }
        List<Integer> ids = whole.children().stream().map(Field::id).toList();
        List<Vector> members = new ArrayList<>();
        for (Field member : wanted.children()) {
            int index = ids.indexOf(member.id());
            members.add(
                    dropMembers(((StructVector) flat).children().get(index), whole.childType(index), member.type()));
        }
        return new StructVector(wanted, flat.size(), members, flat.validity());
    }
}
