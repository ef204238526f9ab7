/** Reads a snapshot: pruning, deletes, filters and late materialization. */
@NullMarked
package io.lakehouse.storage.scan;

import org.jspecify.annotations.NullMarked;
