package io.lakehouse.planner.api;

import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Optional;

/** What a warehouse holds, for clients that browse it. Names are exact, and lists are sorted. Thread-safe. */
public interface Directory {
    /** The first part of a three-part name. */
    String catalogName();

    List<String> schemas();

    /** The tables and views of a schema, none of which is opened; empty if there is no such schema. */
    List<Entry> entries(String schema);

    /** Opens a table or view, but none of its manifests or data. Fails if it is gone or cannot be read. */
    Definition describe(Entry entry);

    /** Whether a relation stores rows or a query. */
    enum Kind {
        TABLE,
        VIEW
    }

    /** A table or view. */
    record Entry(String schema, String name, Kind kind) {
        /** What the table's primary key is called, if it has one. */
        public String keyName() {
            return name + "_key";
        }
    }

    /**
     * The shape of a table or view.
     *
     * @param key the columns that the table declares to identify a row; often none
     */
    record Definition(Optional<String> comment, List<Column> columns, List<String> key) {}

    /**
     * A column of a table or view.
     *
     * @param defaultValue as SQL text
     * @param generated whether the table computes its values
     */
    record Column(Field field, Optional<String> defaultValue, boolean generated) {}
}
