package io.lakehouse.storage.snapshot;

import io.lakehouse.storage.type.Schema;
import java.util.OptionalLong;

/**
 * How another engine finds the rows of a snapshot.
 *
 * @param format the table format's name
 * @param location the table's directory
 * @param needsCatalog whether the directory alone does not tell the table's current metadata
 * @param version the number by which the format names the snapshot; empty if the table has never had rows
 * @param schema the columns as that version recorded them, which may be older than the snapshot's
 */
public record Origin(String format, String location, boolean needsCatalog, OptionalLong version, Schema schema) {}
