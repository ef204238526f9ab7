package io.lakehouse.storage.orc.stream;

import io.lakehouse.storage.compression.Decompressor;
import org.jspecify.annotations.Nullable;

/**
 * How all the streams of a file are compressed.
 *
 * @param decompressor null if they are not, and so have no chunk headers either
 * @param blockSize the most that one chunk gives
 */
public record StreamCodec(@Nullable Decompressor decompressor, int blockSize) {}
