package io.lakehouse.planner.remote;

import io.lakehouse.planner.option.Engine;
import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.planner.option.SparkOptions;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.snapshot.MemorySnapshot;
import io.lakehouse.storage.snapshot.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** Decides which engine runs a query. */
public final class EngineChoice {
    private EngineChoice() {}

    /** Searches the class path once, when the engine is first asked for. */
    private static final class Installed {
        static final Optional<RemoteEngine> ENGINE = ServiceLoader.load(
                        RemoteEngine.class, RemoteEngine.class.getClassLoader())
                .findFirst();
    }

    /** Whether the settings ask for another engine than the embedded one. */
    public static boolean asksForRemote(Settings settings) {
        return settings.get(SparkOptions.ENGINE) != Engine.EMBEDDED;
    }

    /**
     * Empty if a query of these tables runs here, as it does if they are all descriptions that only this process has.
     *
     * @param confined whether a catalog of the statement's is held to its own files, which another engine would not do
     */
    public static Optional<RemoteEngine> forQuery(List<Snapshot> tables, boolean confined, Settings settings) {
        if (!asksForRemote(settings)
                || (!tables.isEmpty() && tables.stream().allMatch(MemorySnapshot.class::isInstance))) {
            return Optional.empty();
        }
        if (confined || !settings.get(Options.EXTERNAL_ACCESS)) {
            throw new LakehouseException(
                    ErrorCode.ACCESS_DENIED, "Nothing is sent to Spark while external_access is false. RESET engine");
        }
        if (Installed.ENGINE.isEmpty()) {
            throw new LakehouseException(
                    ErrorCode.UNSUPPORTED,
                    "engine=spark needs the module lakehouse-spark on the class path. Add it, or RESET engine");
        }
        return Installed.ENGINE;
    }
}
