package io.lakehouse.storage.hudi.config;

import io.lakehouse.storage.file.FieldMatching;

/** How the columns of a table are found in the files and log blocks that each instant wrote. Thread-safe. */
public interface StoredNames {
    /** Columns have always had their present names. */
    StoredNames UNCHANGED = instant -> FieldMatching.byName();

    FieldMatching at(String instant);
}
