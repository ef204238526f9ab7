package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.storage.type.Schema;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import io.lakehouse.storage.write.RowWriter;
import io.lakehouse.storage.write.WriteKind;
import io.lakehouse.storage.write.WriteSession;
import java.util.List;
import java.util.function.UnaryOperator;

/** Inserts batches that a client supplies. */
public final class StreamInsert {
    private StreamInsert() {}

    /** The table's columns of these names, or with none all of them. Fails unless the table may be written. */
    public static Schema columns(OpenTable table, List<String> names, StatementContext context) {
        WriteSession session = context.transaction().write(table, context.settings());
        return new Schema(InsertColumns.of(session.snapshot(), names).listed());
    }

    /** Matches the columns to the table's by name, and returns the number of rows. */
    public static long run(QualifiedName table, Schema columns, BatchReader batches, StatementContext context) {
        WriteSession session = context.transaction().write(context.open(table), context.settings());
        UnaryOperator<Batch> rows = InsertColumns.of(session.snapshot(), columns.names())
                .assembler(columns.types(), context)
                .compile();
        return context.write(session, WriteKind.INSERT, write -> {
            RowWriter writer = write.newWriter();
            long count = 0;
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                context.checkCancelled();
                writer.insert(rows.apply(batch));
                count += batch.size();
                context.limits().progress().addRows(batch.size());
            }
            return count;
        });
    }
}
