package io.lakehouse.planner.session;

import io.lakehouse.planner.catalog.Attachment;
import io.lakehouse.planner.catalog.Attachments;
import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.planner.syntax.Statement;
import io.lakehouse.planner.syntax.Targeted;

/** Finds the catalog that a statement changes. */
final class Targets {
    private Targets() {}

    /** The current catalog, if the statement names nothing to change. */
    static Attachment of(Statement statement, Attachments attachments) {
        if (statement instanceof Statement.Explain explain) {
            return of(explain.statement(), attachments);
        }
        if (statement instanceof Definition.CreateSchema create) {
            return attachments.ofSchema(create.schema());
        }
        if (statement instanceof Definition.DropSchema drop) {
            return attachments.ofSchema(drop.schema());
        }
        if (statement instanceof Targeted.Table targeted) {
            return attachments.ofTable(targeted.table());
        }
        if (statement instanceof Targeted.View targeted) {
            return attachments.ofTable(targeted.view());
        }
        return attachments.current();
    }
}
