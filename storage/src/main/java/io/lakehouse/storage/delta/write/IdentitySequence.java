package io.lakehouse.storage.delta.write;

import com.fasterxml.jackson.databind.JsonNode;
import io.lakehouse.storage.delta.schema.DeltaSchema;
import io.lakehouse.storage.delta.schema.IdentityColumns;
import io.lakehouse.storage.error.ErrorCode;
import io.lakehouse.storage.error.LakehouseException;
import io.lakehouse.storage.json.Json;
import io.lakehouse.storage.snapshot.Constraint;
import io.lakehouse.storage.type.DataType;
import io.lakehouse.storage.type.Field;
import io.lakehouse.storage.vector.Batch;
import io.lakehouse.storage.vector.LongVector;
import io.lakehouse.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the rows that one session inserts into an identity column. Thread-safe. */
final class IdentitySequence {
    private final String table;
    private final Field column;
    private final int position;
    private final Constraint.Identity identity;
    private final JsonNode committedMark;
    private @Nullable Long lastGenerated;

    IdentitySequence(String table, DeltaSchema schema, Field column, Constraint.Identity identity) {
        this.table = table;
        this.column = column;
        this.position = schema.columns().fields().indexOf(column);
        this.identity = identity;
        this.committedMark = schema.annotation(column, IdentityColumns.HIGH_WATER_MARK);
    }

    /** Gives a value to each row that has none. */
    synchronized Batch fill(Batch rows) {
        LongVector given = (LongVector) rows.column(position).flatten();
        if (identity.always() && given.nullCount() < rows.size()) {
            throw new LakehouseException(
                    ErrorCode.CONSTRAINT_VIOLATION,
                    "Column '" + column.name() + "' of " + table
                            + " is GENERATED ALWAYS AS IDENTITY, and cannot be given a value");
        }
        long[] values = Arrays.copyOf(given.values(), rows.size());
        if (given.nullCount() > 0) {
            try {
                generate(given, values);
            } catch (ArithmeticException e) {
                throw new LakehouseException(
                        ErrorCode.NUMERIC_OVERFLOW,
                        "The identity column '" + column.name() + "' of " + table + " has run out of values",
                        e);
            }
        }
        List<Vector> columns = new ArrayList<>(rows.columns());
        columns.set(position, new LongVector(DataType.BIGINT, rows.size(), values, null));
        return new Batch(columns, rows.size());
    }

    private void generate(LongVector given, long[] values) {
        long value = lastGenerated == null ? first() : Math.addExact(lastGenerated, identity.step());
        int missing = given.nullCount();
        for (int row = 0; missing > 0; row++) {
            if (given.isNull(row)) {
                values[row] = value;
                missing--;
                value = missing > 0 ? Math.addExact(value, identity.step()) : value;
            }
        }
        lastGenerated = value;
    }

    /** The first value of the sequence past the high-water mark, which need not be one itself. */
    private long first() {
        if (!committedMark.isNumber()) {
            return identity.start();
        }
        long stepsTaken =
                Math.floorDiv(Math.subtractExact(committedMark.longValue(), identity.start()), identity.step());
        return Math.addExact(
                identity.start(), Math.multiplyExact(Math.max(0, Math.addExact(stepsTaken, 1)), identity.step()));
    }

    /** The schema with this column's new high-water mark. */
    synchronized DeltaSchema mark(DeltaSchema schema) {
        return lastGenerated == null
                ? schema
                : schema.annotated(column, Json.object().put(IdentityColumns.HIGH_WATER_MARK, lastGenerated));
    }
}
