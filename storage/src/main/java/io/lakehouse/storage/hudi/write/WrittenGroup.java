package io.lakehouse.storage.hudi.write;

import io.lakehouse.storage.hudi.slice.FileSlice;
import io.lakehouse.storage.hudi.timeline.WriteStat;

/**
 * A file group as a session has left it.
 *
 * @param stat the one file that the commit adds to it
 */
record WrittenGroup(FileSlice slice, WriteStat stat) {}
