package io.lakehouse.storage.file;

/**
 * A run of a file's rows that one thread can read by itself.
 *
 * @param index its position in {@link DataFileReader#rowGroups}
 * @param firstRow the position of its first row in the whole file
 */
public record RowGroup(int index, long firstRow, int rowCount) {}
