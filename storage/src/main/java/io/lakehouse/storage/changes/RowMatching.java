package io.lakehouse.storage.changes;

import io.lakehouse.storage.type.Field;
import java.util.List;
import java.util.Optional;

/** How to tell that a row which left the table and one which entered it in the same version are the same row. */
public sealed interface RowMatching {
    /** They never are: the writer promises that it carried no row over. */
    RowMatching NEVER = new Never();

    /** Rows of equal values were carried over. An update shows as a delete and an insert. */
    RowMatching BY_VALUES = new ByValues();

    /** See {@link #NEVER}. */
    record Never() implements RowMatching {}

    /** See {@link #BY_VALUES}. */
    record ByValues() implements RowMatching {}

    /**
     * Rows of one identity were carried over if their stamps are equal, and else updated.
     *
     * @param identity hidden columns that both versions have
     * @param stamp a hidden column that an update changes; without one, only the values tell
     * @param comparesValues whether some updates leave the stamp as it was
     */
    record ByIdentity(List<Field> identity, Optional<Field> stamp, boolean comparesValues) implements RowMatching {}
}
