package io.lakehouse.planner.analysis;

import io.lakehouse.planner.api.ResultColumn;
import java.util.Optional;

/** The name of a column, and the table column that it shows unchanged, if any. */
record Label(String name, Optional<ResultColumn.Origin> origin) {
    static Label of(String name) {
        return new Label(name, Optional.empty());
    }

    Label renamed(String newName) {
        return new Label(newName, origin);
    }
}
