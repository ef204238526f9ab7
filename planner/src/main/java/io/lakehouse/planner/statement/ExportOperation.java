package io.lakehouse.planner.statement;

import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.syntax.Statement;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.io.ObjectStore;
import io.lakehouse.storage.plain.PlainFormat;
import io.lakehouse.storage.plain.option.FileOptions;
import io.lakehouse.storage.plain.stream.Export;
import io.lakehouse.storage.warehouse.Warehouses;
import java.time.ZoneId;
import java.util.List;

/** {@code COPY .. TO}. The file is no part of a transaction: it appears, whole, when the statement succeeds. */
public record ExportOperation(Statement.CopyTo copy) implements Explainable {
    @Override
    public Effect effect() {
        return Effect.EXPORTS;
    }

    @Override
    public Outline describe(StatementContext context) {
        return new Outline(List.of(), PlannedQuery.plan(copy.query(), context).parameterTypes());
    }

    @Override
    public Result execute(StatementContext context) {
        return new Result.Count(write(PlannedQuery.plan(copy.query(), context), context));
    }

    @Override
    public List<String> explain(StatementContext context) {
        return ExplainOperation.beneath(
                "Copy to " + copy.path(),
                PlannedQuery.plan(copy.query(), context).explain());
    }

    @Override
    public List<String> explainAnalyze(StatementContext context) {
        PlannedQuery query = PlannedQuery.plan(copy.query(), context);
        long rows = write(query, context);
        return ExplainOperation.beneath("Copy to " + copy.path() + " (rows: " + rows + ")", query.explain());
    }

    private long write(PlannedQuery query, StatementContext context) {
        ObjectStore store = context.fileStore();
        String path = copy.path();
        if (path.isBlank() || path.endsWith("/") || store.isDirectory(path)) {
            throw new LakehouseException(
                    ErrorCode.INVALID_ARGUMENT, "COPY writes one file, but '" + path + "' names a directory");
        }
        Warehouses.tableAround(store, path).ifPresent(table -> {
            throw new LakehouseException(
                    ErrorCode.ACCESS_DENIED,
                    path + " lies inside the table " + table + ", whose files COPY must not touch");
        });
        FileOptions options = new FileOptions("COPY TO", copy.options());
        ZoneId zone = context.settings().zone();
        try (Export export =
                PlainFormat.of(options, path).export(store, path, query.schemaNamed(List.of()), options, zone)) {
            long rows = query.runInOrder(export::write);
            context.checkCancelled();
            export.finish();
            return rows;
        }
    }
}
