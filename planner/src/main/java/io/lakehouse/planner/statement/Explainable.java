package io.lakehouse.planner.statement;

import java.util.List;

/** An operation that has a plan to show. */
public interface Explainable extends Operation {
    /** The plan, one line to an element. */
    List<String> explain(StatementContext context);

    /** Runs the statement, and gives its plan with what was measured. */
    List<String> explainAnalyze(StatementContext context);
}
