package io.lakehouse.benchmarks.suite;

import static java.util.stream.Collectors.joining;

import io.lakehouse.jdbc.LakehouseConnection;
import io.lakehouse.storage.arrow.internal.BatchArrowReader;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchBuilder;
import io.lakehouse.storage.vector.BatchReader;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** A table of a suite. Its rows are generated only if they are asked for, boxed as {@link TypeKind} describes. */
public record GeneratedTable(String name, Schema schema, Supplier<Iterator<List<@Nullable Object>>> rows) {
    /** Creates and fills the table, replacing any that a broken run left. */
    public void load(Connection connection, String format) throws SQLException, IOException {
        String columns = schema.fields().stream().map(Field::toString).collect(joining(", "));
        try (Statement statement = connection.createStatement();
                BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = new BatchArrowReader(batches(), schema.fields(), allocator, failure -> failure)) {
            statement.execute("CREATE OR REPLACE TABLE " + name + " (" + columns + ") USING " + format);
            connection.unwrap(LakehouseConnection.class).insertArrow(name, reader);
        }
    }

    private BatchReader batches() {
        Iterator<List<@Nullable Object>> remaining = rows.get();
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                BatchBuilder batch = new BatchBuilder(schema.types(), Batch.TARGET_SIZE);
                while (batch.size() < Batch.TARGET_SIZE && remaining.hasNext()) {
                    batch.appendValues(remaining.next());
                }
                return batch.size() == 0 ? null : batch.build();
            }

            @Override
            public void close() {}
        };
    }
}
