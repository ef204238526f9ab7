package io.lakehouse.planner.statement;

import io.lakehouse.planner.api.Result;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** SELECT and every other query. */
public record QueryOperation(SqlNode query) implements Explainable {
    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public boolean returnsRows() {
        return true;
    }

    @Override
    public Outline describe(StatementContext context) {
        PlannedQuery planned = PlannedQuery.plan(query, context);
        return new Outline(planned.columns(), planned.parameterTypes());
    }

    @Override
    public Result execute(StatementContext context) {
        PlannedQuery planned = PlannedQuery.plan(query, context);
        return new Result.Rows(planned.columns(), planned.stream(context.maxRows()));
    }

    @Override
    public List<String> explain(StatementContext context) {
        return PlannedQuery.plan(query, context).explain();
    }

    @Override
    public List<String> explainAnalyze(StatementContext context) {
        PlannedQuery planned = PlannedQuery.plan(query, context);
        planned.run(() -> batch -> {});
        return planned.explain();
    }
}
