package io.lakehouse.planner.remote;

import io.lakehouse.storage.vector.BatchReader;
import java.util.List;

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
}
