package io.lakehouse.execution.memory;

/** Data that can be moved out of memory at any moment, by any thread. */
public interface Evictable {
    /** Frees at least this many bytes, or all that it has. */
    void evict(long bytes);
}
