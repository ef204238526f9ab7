package io.lakehouse.jdbc;

import io.lakehouse.jdbc.internal.SqlErrors;
import io.lakehouse.planner.api.Controls;
import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.Session;
import io.lakehouse.storage.arrow.internal.ArrowBatchReader;
import io.lakehouse.storage.arrow.internal.BatchArrowReader;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.work.LibraryThreadLocals;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** The Arrow side of a connection, kept apart so that plain JDBC never loads Arrow's allocator. */
final class ArrowRows {
    private ArrowRows() {}

    static ArrowReader export(Result.Rows rows, BufferAllocator allocator, Runnable onClose) {
        List<Field> fields = rows.columns().stream()
                .map(column -> Field.of(column.label(), column.type()).withNullable(column.nullable()))
                .toList();
        BatchReader batches = new BatchReader() {
            @Override
            public @Nullable Batch next() {
                try {
                    return rows.reader().next();
                } finally {
                    LibraryThreadLocals.clear();
                }
            }

            @Override
            public void close() {
                onClose.run();
                rows.reader().close();
            }
        };
        return new BatchArrowReader(batches, fields, allocator, SqlErrors::translate);
    }

    static long insert(Session session, String table, ArrowReader reader, Controls controls) {
        try (ArrowBatchReader batches = new ArrowBatchReader(reader)) {
            return session.insert(table, batches.schema(), batches, controls);
        }
    }
}
