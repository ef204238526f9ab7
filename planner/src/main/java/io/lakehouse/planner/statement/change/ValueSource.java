package io.lakehouse.planner.statement.change;

import java.util.List;

/** Where a column of a new row, or a field within one, gets its value. */
sealed interface ValueSource {
    ValueSource DEFAULT = new Default();

    /** A column of the incoming batches, cast to the field's type. */
    record Input(int position) implements ValueSource {}

    /** The field's default, or its generation expression, or else null. */
    record Default() implements ValueSource {}

    /** A row that is put together from one source for each of its fields. */
    record Members(List<ValueSource> sources) implements ValueSource {}
}
