package io.lakehouse.storage.delta.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.type.Field;
import java.util.Optional;

/** The annotations that make a column an identity column. */
public final class IdentityColumns {
    public static final String HIGH_WATER_MARK = "delta.identity.highWaterMark";

    private static final String START = "delta.identity.start";
    private static final String STEP = "delta.identity.step";
    private static final String EXPLICIT_INSERT = "delta.identity.allowExplicitInsert";

    private IdentityColumns() {}

    public static Optional<Constraint.Identity> of(DeltaSchema schema, Field field) {
        JsonNode start = schema.annotation(field, START);
        if (start.isMissingNode()) {
            return Optional.empty();
        }
        return Optional.of(new Constraint.Identity(
                field.name(),
                !schema.annotation(field, EXPLICIT_INSERT).asBoolean(),
                start.asLong(),
                schema.annotation(field, STEP).asLong()));
    }

    public static DeltaSchema declare(DeltaSchema schema, Field column, Constraint.Identity identity) {
        return schema.annotated(
                column,
                Json.object()
                        .put(START, identity.start())
                        .put(STEP, identity.step())
                        .put(EXPLICIT_INSERT, !identity.always()));
    }

    /** The earlier schema with the high-water marks of the later one, so that no value is ever generated twice. */
    public static DeltaSchema keepingMarks(DeltaSchema earlier, DeltaSchema later) {
        DeltaSchema result = earlier;
        for (Field column : earlier.columns().fields()) {
            for (Field successor : later.columns().fields()) {
                JsonNode mark = later.annotation(successor, HIGH_WATER_MARK);
                if (mark.isNumber()
                        && of(earlier, column).isPresent()
                        && earlier.physicalName(column).equals(later.physicalName(successor))) {
                    boolean rises = earlier.annotation(column, STEP).asLong() > 0;
                    long own = earlier.annotation(column, HIGH_WATER_MARK).asLong(mark.longValue());
                    result = result.annotated(
                            column,
                            Json.object()
                                    .put(
                                            HIGH_WATER_MARK,
                                            rises ? Math.max(own, mark.longValue()) : Math.min(own, mark.longValue())));
                }
            }
        }
        return result;
    }
}
