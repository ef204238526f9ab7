package io.lakehouse.planner.statement.definition;

import io.lakehouse.planner.syntax.Definition;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** IF NOT EXISTS, which must hold even when another connection creates the same name at the same moment. */
final class Creation {
    private Creation() {}

    static void attempt(Definition.IfExists ifExists, Runnable create) {
        try {
            create.run();
        } catch (LakehouseException e) {
            rethrowUnlessIgnored(e, ifExists);
        }
    }

    /** Returns only if the name was taken and the statement asked to ignore that. */
    static void rethrowUnlessIgnored(LakehouseException failure, Definition.IfExists ifExists) {
        if (failure.code() != ErrorCode.ALREADY_EXISTS || ifExists != Definition.IfExists.IGNORE) {
            throw failure;
        }
    }
}
