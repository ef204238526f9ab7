package io.lakehouse.spark.sql;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import org.apache.calcite.sql.SqlNode;

/** The error for what Spark cannot be made to do as the embedded engine does. */
final class Refusal {
    private static final String WAY_OUT = ". RESET engine to run it here";

    private Refusal() {}

    static LakehouseException of(String what) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED, "Not sent to Spark, where it could mean something else: " + what + WAY_OUT);
    }

    /** An expression that fails, for values that only a row can show. */
    static SqlNode whenReached(String what) {
        return Functions.failure(ErrorCode.UNSUPPORTED, "This could mean something else there: " + what + WAY_OUT);
    }
}
