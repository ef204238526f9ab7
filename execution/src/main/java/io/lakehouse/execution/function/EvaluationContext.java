package io.lakehouse.execution.function;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What expressions may know about one run of a statement.
 *
 * @param parameters boxed values, each of the type that its parameter was planned with
 * @param checkCancelled fails if the statement should stop; for functions that may take long on one value
 */
public record EvaluationContext(
        ZoneId zone,
        Instant startTime,
        List<@Nullable Object> parameters,
        String user,
        String catalog,
        String schema,
        Runnable checkCancelled) {
    /** For expressions that are {@link Determinism#DETERMINISTIC}, and so look at none of this. */
    public static final EvaluationContext NONE = new EvaluationContext(ZoneOffset.UTC, Instant.EPOCH, List.of());

    /** A context whose user, catalog and schema have empty names. */
    public EvaluationContext(ZoneId zone, Instant startTime, List<@Nullable Object> parameters) {
        this(zone, startTime, parameters, "", "", "", () -> {});
    }
}
