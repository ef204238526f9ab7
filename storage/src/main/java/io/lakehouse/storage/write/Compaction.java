package io.lakehouse.storage.write;

/** What OPTIMIZE did. */
public record Compaction(int filesRemoved, int filesAdded, long bytesRemoved, long bytesAdded) {}
