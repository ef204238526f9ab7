/** One snapshot of each table, the pending writes to it, and their commit. */
@NullMarked
package io.lakehouse.planner.transaction;

import org.jspecify.annotations.NullMarked;
