package io.lakehouse.planner.remote;

import io.lakehouse.planner.option.Engine;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.option.SparkOptions;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.vector.BatchReader;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Runs checked statements somewhere else, and is found as a service. Every method fails with {@code UNSUPPORTED} for
 * what would mean something else there.
 */
public interface RemoteEngine {
    /** Batches of the plan's types. */
    BatchReader run(RemoteQuery query);

    /** Commits the change, and returns the number of rows that it changed. */
    long apply(RemoteChange change);

    /** The lines of what {@link #run} would send. */
    List<String> explain(RemoteQuery query);

    /** The lines of what {@link #apply} would send. */
    List<String> explain(RemoteChange change);

    /** Empty if the settings choose the embedded engine. */
    static Optional<RemoteEngine> chosenBy(Settings settings) {
        if (settings.get(SparkOptions.ENGINE) == Engine.EMBEDDED) {
            return Optional.empty();
        }
        if (!settings.get(Options.EXTERNAL_ACCESS)) {
            throw new LakehouseException(
                    ErrorCode.ACCESS_DENIED, "Nothing is sent to Spark while external_access is false. RESET engine");
        }
        return Optional.of(ServiceLoader.load(RemoteEngine.class, RemoteEngine.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new LakehouseException(
                        ErrorCode.UNSUPPORTED,
                        "engine=spark needs the module lakehouse-spark on the class path. Add it, or RESET engine")));
    }
}
