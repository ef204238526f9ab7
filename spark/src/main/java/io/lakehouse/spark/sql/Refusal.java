package io.lakehouse.spark.sql;

import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;

/** The error for what Spark cannot be made to do as the embedded engine does. */
final class Refusal {
    private Refusal() {}

    static LakehouseException of(String what) {
        return new LakehouseException(
                ErrorCode.UNSUPPORTED,
                "Not sent to Spark, where it could mean something else: " + what + ". RESET engine to run it here");
    }
}
