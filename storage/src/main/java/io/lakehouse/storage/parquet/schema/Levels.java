package io.lakehouse.storage.parquet.schema;

/**
 * Where a field shows in the levels of the columns below it.
 *
 * @param repetition the number of lists around the field; an entry with a higher level continues the same value
 * @param slot the definition level from which the innermost of those lists has an element, and so the field a slot
 * @param defined the definition level from which the field is not null
 */
public record Levels(int repetition, int slot, int defined) {
    static final Levels ROOT = new Levels(0, 0, 0);

    Levels optional() {
        return new Levels(repetition, slot, defined + 1);
    }

    /** The levels of the entries of a list or map that has these. */
    public Levels repeated() {
        return new Levels(repetition + 1, defined + 1, defined + 1);
    }
}
