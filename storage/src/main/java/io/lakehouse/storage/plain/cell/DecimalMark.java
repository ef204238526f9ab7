package io.lakehouse.storage.plain.cell;

/** What separates a number's fraction. The other of point and comma may then group its thousands. */
public enum DecimalMark {
    POINT,
    COMMA,
    /** {@code 1.234} has a fraction, but {@code 1,234} could be either. */
    LIKELY_POINT,
    /** Only a number that has one reading can be read. */
    UNKNOWN
}
