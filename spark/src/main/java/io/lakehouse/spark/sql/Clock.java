package io.lakehouse.spark.sql;

import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.TypeKind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;

/**
 * Converts between dates, wall-clock times and instants in a zone. Spark's own session is always in UTC: in a zone that
 * repeats an hour, its optimizer drops rows when it moves a cast from a column to a constant, and Delta writes the
 * wrong partition value.
 */
record Clock(ZoneId zone) {
    private static final Set<TypeKind> POINTS = Set.of(TypeKind.DATE, TypeKind.TIMESTAMP, TypeKind.TIMESTAMP_TZ);
    private static final SqlNode UTC = Syntax.text("UTC");

    static boolean handles(DataType type) {
        return POINTS.contains(type.kind());
    }

    SqlNode convert(SqlNode time, DataType from, DataType to) {
        if (from.kind() == to.kind()) {
            return time;
        }
        if (from.kind().isZoned() == to.kind().isZoned() || isUtc()) {
            return Syntax.cast(time, to);
        }
        SqlNode here = Syntax.text(zone.getId());
        SqlNode wallClock = Syntax.cast(time, DataType.TIMESTAMP);
        return Syntax.cast(
                from.kind().isZoned()
                        ? Syntax.function("convert_timezone", UTC, here, wallClock)
                        : Syntax.function("convert_timezone", here, UTC, wallClock),
                to);
    }

    /** A date or a wall-clock time, of which Spark's functions give the fields that we would. */
    SqlNode local(SqlNode time, DataType type) {
        return type.kind().isZoned() ? convert(time, type, DataType.TIMESTAMP) : time;
    }

    /** Changes the wall-clock time. An instant keeps its offset if that is one of two that the new time has. */
    SqlNode move(SqlNode time, DataType type, UnaryOperator<SqlNode> change) {
        SqlNode before = local(time, type);
        SqlNode after = change.apply(before);
        if (!type.kind().isZoned()) {
            return after;
        }
        SqlNode earliest = convert(after, DataType.TIMESTAMP, type);
        if (zone.getRules().isFixedOffset()) {
            return earliest;
        }
        SqlNode kept = fromMicros(Syntax.form("(? + (? - ?))", micros(time), micros(after), micros(before)), type);
        return Syntax.choice(Syntax.equal(local(kept, type), after), kept, earliest);
    }

    /** The microseconds since 1970, with a wall-clock time counted as if it were in UTC. */
    static SqlNode micros(SqlNode time) {
        return Syntax.function("unix_micros", Syntax.cast(time, DataType.TIMESTAMP_TZ));
    }

    static SqlNode fromMicros(SqlNode micros, DataType type) {
        return Syntax.cast(Syntax.function("timestamp_micros", micros), type);
    }

    private boolean isUtc() {
        return zone.normalized().equals(ZoneOffset.UTC);
    }
}
