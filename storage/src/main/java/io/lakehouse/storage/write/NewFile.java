package io.lakehouse.storage.write;

import io.lakehouse.storage.file.WrittenFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A data file that a session wrote, with the boxed partition values of its rows. */
public record NewFile(WrittenFile file, List<@Nullable Object> partition) {}
