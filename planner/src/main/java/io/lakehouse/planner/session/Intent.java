package io.lakehouse.planner.session;

import io.lakehouse.planner.catalog.Attachment;
import io.lakehouse.planner.catalog.Attachments;
import io.lakehouse.planner.statement.Operation;
import java.util.function.Function;

/**
 * What must be known of a statement to let it run.
 *
 * @param target chooses the catalog that it changes, among those that the session has when its turn comes
 */
record Intent(Operation.Effect effect, Function<Attachments, Attachment> target) {
    /** The same statement, when it is only described. */
    Intent withoutEffect() {
        return new Intent(Operation.Effect.NONE, target);
    }
}
