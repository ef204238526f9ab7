package io.lakehouse.storage.plain.cell;

/** How to read a date such as {@code 01/02/2024}. */
enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST,
    /** Only a date that has one reading can be read. */
    UNKNOWN
}
