package io.lakehouse.storage.plain.cell;

/** Where a column's type comes from, which decides what a value may lose. */
public enum Typing {
    /** The user chose it, so values are rounded as by CAST and {@code 007} is 7. */
    DECLARED,
    /** A sample suggested it, so a value that it would change in any way is an error. */
    INFERRED
}
