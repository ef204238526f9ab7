package io.lakehouse.jdbc.internal.metadata;

import io.lakehouse.jdbc.internal.result.BatchResultSet;
import io.lakehouse.jdbc.internal.type.Presentation;
import io.lakehouse.storage.type.Schema;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a metadata result by column name. Columns that are not set are null. */
final class MetadataRows {
    private final Schema schema;
    private final List<String> names;
    private final Presentation presentation;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    MetadataRows(Shape shape, Presentation presentation) {
        this.schema = shape.schema();
        this.names = schema.names();
        this.presentation = presentation;
    }

    MetadataRows addRow() {
        rows.add(new ArrayList<>(Collections.nCopies(schema.size(), null)));
        return this;
    }

    /** Sets a column of the newest row. */
    MetadataRows set(String column, @Nullable Object value) {
        rows.get(rows.size() - 1).set(names.indexOf(column), value);
        return this;
    }

    ResultSet toResultSet() {
        return BatchResultSet.ofRows(schema, rows, presentation);
    }
}
