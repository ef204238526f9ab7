package io.lakehouse.storage.write;

import io.lakehouse.storage.file.WrittenFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data file that a session wrote.
 *
 * @param partition the boxed partition values of its rows
 * @param inTableOrder false if OPTIMIZE gave it another order than the table's own
 */
public record NewFile(WrittenFile file, List<@Nullable Object> partition, boolean inTableOrder) {}
