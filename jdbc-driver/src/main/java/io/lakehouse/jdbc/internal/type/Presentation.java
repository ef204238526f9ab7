package io.lakehouse.jdbc.internal.type;

import io.lakehouse.planner.option.Options;
import io.lakehouse.planner.option.Settings;
import io.lakehouse.storage.type.DataType;
import java.sql.Types;
import java.time.ZoneId;

/**
 * How a connection shows types and values.
 *
 * @param simpleTypes whether types that some clients reject are shown as VARCHAR or TIMESTAMP
 */
public record Presentation(ZoneId zone, boolean simpleTypes) {
    public static Presentation of(Settings settings) {
        return new Presentation(settings.zone(), settings.get(Options.SIMPLE_TYPES));
    }

    public JdbcType describe(DataType type) {
        JdbcType exact = JdbcType.of(type);
        if (!simpleTypes) {
            return exact;
        }
        return switch (exact.code()) {
            case Types.NULL, Types.OTHER, Types.ARRAY, Types.STRUCT, Types.JAVA_OBJECT -> JdbcType.of(DataType.VARCHAR);
            case Types.TIMESTAMP_WITH_TIMEZONE ->
                JdbcType.of(type.kind().isNanosecond() ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP);
            default -> exact;
        };
    }
}
