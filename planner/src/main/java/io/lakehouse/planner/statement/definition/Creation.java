package io.lakehouse.planner.statement.definition;

import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** IF NOT EXISTS, which must hold even when another connection creates the same name at the same moment. */
final class Creation {
    private Creation() {}

    /** Returns false if the name was taken and the statement asked to ignore that. */
    static boolean attempt(Definition.IfExists ifExists, Runnable create) {
        try {
            create.run();
            return true;
        } catch (LakehouseException e) {
            if (e.code() == ErrorCode.ALREADY_EXISTS && ifExists == Definition.IfExists.IGNORE) {
                return false;
            }
            throw e;
        }
    }
}
