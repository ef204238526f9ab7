package io.lakehouse.storage.changes;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.ConstantVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The values of {@code _change_type}. */
enum ChangeType {
    INSERT,
    DELETE,
    UPDATE_PREIMAGE,
    UPDATE_POSTIMAGE;

    /** The rows, followed by a column that holds this type. */
    Batch label(Batch rows) {
        List<Vector> columns = new ArrayList<>(rows.columns());
        columns.add(ConstantVector.of(DataType.VARCHAR, name().toLowerCase(Locale.ROOT), rows.size()));
        return new Batch(columns, rows.size());
    }
}
