package io.lakehouse.planner.session;

import io.lakehouse.planner.statement.ExplainOperation;
import io.lakehouse.planner.statement.Explainable;
import io.lakehouse.planner.statement.ExportOperation;
import io.lakehouse.planner.statement.Operation;
import io.lakehouse.planner.statement.QueryOperation;
import io.lakehouse.planner.statement.change.ChangeOperation;
import io.lakehouse.planner.statement.definition.CreateTableOperation;
import io.lakehouse.planner.statement.definition.DefinitionOperation;
import io.lakehouse.planner.statement.definition.UpkeepOperation;
import io.lakehouse.planner.statement.inspection.InspectionOperation;
import io.lakehouse.planner.syntax.DataChange;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.Inspection;
import io.lakehouse.planner.syntax.SessionControl;
import io.lakehouse.planner.syntax.Statement;
import io.lakehouse.planner.syntax.Upkeep;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** Chooses the code that runs a statement. */
final class Operations {
    private Operations() {}

    static Operation of(Statement statement, SessionState state) {
        if (statement instanceof Statement.Query query) {
            return new QueryOperation(query.query());
        }
        if (statement instanceof DataChange change) {
            return new ChangeOperation(change);
        }
        if (statement instanceof Definition.CreateTable create) {
            return new CreateTableOperation(create);
        }
        if (statement instanceof Definition definition) {
            return new DefinitionOperation(definition);
        }
        if (statement instanceof Upkeep upkeep) {
            return new UpkeepOperation(upkeep);
        }
        if (statement instanceof Inspection inspection) {
            return new InspectionOperation(inspection);
        }
        if (statement instanceof SessionControl control) {
            return new ControlOperation(control, state);
        }
        if (statement instanceof Statement.Explain explain) {
            return explain(explain, state);
        }
        return new ExportOperation((Statement.CopyTo) statement);
    }

    private static Operation explain(Statement.Explain explain, SessionState state) {
        if (of(explain.statement(), state) instanceof Explainable subject) {
            return new ExplainOperation(subject, explain.analyze());
        }
        throw new LakehouseException(
                ErrorCode.UNSUPPORTED, "EXPLAIN takes a query, a change of rows or CREATE TABLE: no other has a plan");
    }
}
