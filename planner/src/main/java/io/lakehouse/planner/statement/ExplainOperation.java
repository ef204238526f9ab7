package io.lakehouse.planner.statement;

import io.lakehouse.planner.api.Result;
import io.lakehouse.planner.api.ResultColumn;
import io.lakehouse.storage.io.Traffic;
import java.util.ArrayList;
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
        List<String> lines = analyze ? measure(context) : subject.explain(context);
        return Reports.rows(COLUMNS, lines.stream().map(List::of).toList(), context);
    }

    /** The last line tells what passed over the network, if anything did. */
    private List<String> measure(StatementContext context) {
        Traffic before = traffic(context);
        List<String> lines = new ArrayList<>(subject.explainAnalyze(context.measured()));
        Traffic used = traffic(context).since(before);
        if (!used.equals(Traffic.NONE)) {
            lines.add("Object store: " + used.requests() + " requests, " + used.bytesRead() + " bytes read, "
                    + used.bytesWritten() + " bytes written");
        }
        return lines;
    }

    private static Traffic traffic(StatementContext context) {
        return context.scope().attachments().all().stream()
                .map(catalog -> catalog.warehouse().store().traffic())
                .reduce(Traffic.NONE, Traffic::plus);
    }

    /** A heading with the lines of a plan beneath it. */
    public static List<String> beneath(String heading, List<String> plan) {
        return Stream.concat(Stream.of(heading), plan.stream().map(line -> "  " + line))
                .toList();
    }
}
