package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BytesVector;
import io.lakehouse.storage.vector.IntVector;
import java.util.Arrays;
import java.util.List;

/**
 * Some of what a statement does to the keys of one partition.
 *
 * @param rows the table's columns; all null where a key is removed
 * @param kinds the number of each row's {@link Kind}
 */
record Changes(String partition, Batch rows, BytesVector keys, IntVector kinds) {
    private static final List<Kind> KINDS = List.of(Kind.values());

    /** About what a key takes, beside its text, once it is numbered and routed. */
    private static final int INDEX_BYTES_PER_KEY = 64;

    /** An update is a removal of its old key, and a row for its new one. */
    enum Kind {
        REMOVE,
        INSERT,
        UPDATE,
        /** An insert under a key that was made up for it, and that no row can have. */
        APPEND
    }

    static Changes of(Kind kind, String partition, Batch rows, BytesVector keys) {
        int[] kinds = new int[keys.size()];
        Arrays.fill(kinds, KINDS.indexOf(kind));
        return new Changes(partition, rows, keys, new IntVector(DataType.INTEGER, kinds.length, kinds, null));
    }

    Kind kind(int row) {
        return KINDS.get(kinds.values()[row]);
    }

    /** About the heap that these take once they are gathered in arrays that grow by doubling. */
    long expectedBytes() {
        return 2 * (rows.retainedBytes() + keys.retainedBytes()) + (long) INDEX_BYTES_PER_KEY * keys.size();
    }
}
