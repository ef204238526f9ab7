package io.lakehouse.jdbc.internal.result;

import io.lakehouse.storage.type.TypeKind;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.Vector;

/** What {@code Statement.setMaxFieldSize} does: cuts strings and binaries to a number of bytes, between characters. */
final class FieldSizeLimit {
    private static final int CONTINUATION_MASK = 0xC0;
    private static final int CONTINUATION = 0x80;

    private FieldSizeLimit() {}

    /** Zero means no limit. */
    static BatchReader apply(BatchReader rows, int maxBytes) {
        return maxBytes == 0 ? rows : rows.map(batch -> cut(batch, maxBytes));
    }

    private static Batch cut(Batch batch, int maxBytes) {
        return new Batch(
                batch.columns().stream().map(column -> cut(column, maxBytes)).toList(), batch.size());
    }

    private static Vector cut(Vector column, int maxBytes) {
        TypeKind kind = column.type().kind();
        if (kind != TypeKind.VARCHAR && kind != TypeKind.VARBINARY) {
            return column;
        }
        BytesVector values = (BytesVector) column.flatten();
        BytesVector.Builder shortened = new BytesVector.Builder(column.type(), values.size());
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                shortened.appendNull();
                continue;
            }
            int start = values.offsets()[row];
            int length = Math.min(values.length(row), maxBytes);
            boolean cutsText = kind == TypeKind.VARCHAR && length < values.length(row);
            while (cutsText && length > 0 && (values.data()[start + length] & CONTINUATION_MASK) == CONTINUATION) {
                length--;
            }
            shortened.append(values.data(), start, length);
        }
        return shortened.build();
    }
}
