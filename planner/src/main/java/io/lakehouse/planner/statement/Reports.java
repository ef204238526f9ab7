package io.lakehouse.planner.statement;

import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Results that a statement makes up itself, row by row. */
public final class Reports {
    private Reports() {}

    public static List<ResultColumn> textColumns(String... labels) {
        return Stream.of(labels)
                .map(label -> ResultColumn.of(label, DataType.VARCHAR))
                .toList();
    }

    /** A result of boxed rows, cut to the statement's limit. */
    public static Result.Rows rows(
            List<ResultColumn> columns,
            List<? extends List<? extends @Nullable Object>> rows,
            StatementContext context) {
        int count = (int) Math.min(rows.size(), context.maxRows());
        List<DataType> types = columns.stream().map(ResultColumn::type).toList();
        List<Batch> batches = count == 0 ? List.of() : List.of(Batch.ofRows(types, rows.subList(0, count)));
        return new Result.Rows(columns, BatchReader.of(batches));
    }
}
