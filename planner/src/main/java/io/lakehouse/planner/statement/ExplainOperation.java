package io.lakehouse.planner.statement;

import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.ResultColumn;
import java.util.List;
import java.util.stream.Stream;

/** EXPLAIN, and EXPLAIN ANALYZE, which has all the effects of its statement. */
public record ExplainOperation(Explainable subject, boolean analyze) implements Operation {
    private static final List<ResultColumn> COLUMNS = Reports.textColumns("plan");

    @Override
    public Effect effect() {
        return analyze ? subject.effect() : Effect.NONE;
    }

    @Override
    public boolean returnsRows() {
        return true;
    }

    @Override
    public Outline describe(StatementContext context) {
        return new Outline(COLUMNS, subject.describe(context).parameterTypes());
    }

    @Override
    public Result execute(StatementContext context) {
        List<String> lines = analyze ? subject.explainAnalyze(context.measured()) : subject.explain(context);
        return Reports.rows(COLUMNS, lines.stream().map(List::of).toList(), context);
    }

    /** A heading with the lines of a plan beneath it. */
    public static List<String> beneath(String heading, List<String> plan) {
        return Stream.concat(Stream.of(heading), plan.stream().map(line -> "  " + line))
                .toList();
    }
}
