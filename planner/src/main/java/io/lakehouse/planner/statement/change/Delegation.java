package io.lakehouse.planner.statement.change;

import io.lakehouse.planner.analysis.Relation;
import io.lakehouse.planner.remote.RemoteChange;
import io.lakehouse.planner.remote.RemoteEngine;
import io.lakehouse.planner.statement.StatementContext;
import io.lakehouse.planner.syntax.QualifiedName;
import io.lakehouse.planner.transaction.OpenTable;
import io.lakehouse.planner.transaction.ReadPoint;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.write.WriteKind;
import java.util.List;
import java.util.Optional;

/** A change that the session's settings leave to another engine, which commits it by itself. */
record Delegation(RemoteEngine engine, RemoteChange change) {
    /** Empty if the change is made here. */
    static Optional<Delegation> of(ChangePlan plan, WriteKind kind, OpenTable table, StatementContext context) {
        QualifiedName name = QualifiedName.of(
                context.scope().target().name(),
                table.name().schema(),
                table.name().name());
        Optional<Delegation> delegation = plan.delegate(new Relation.Table(name, table.snapshot()), kind);
        if (delegation.isPresent()) {
            if (!context.scope().autoCommit()) {
                throw new LakehouseException(
                        ErrorCode.TRANSACTION_STATE,
                        "Spark commits each statement by itself, so it cannot change rows in a transaction."
                                + " Turn auto-commit on, or RESET engine");
            }
            ReadPoint.of(context.settings()).requireMainBranch("Spark");
        }
        return delegation;
    }

    long apply() {
        return engine.apply(change);
    }

    List<String> explain() {
        return engine.explain(change);
    }
}
