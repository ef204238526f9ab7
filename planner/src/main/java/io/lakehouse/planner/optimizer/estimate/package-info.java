/** Estimates how many rows a relation yields, from the row counts and column bounds of its tables. */
@NullMarked
package io.lakehouse.planner.optimizer.estimate;

import org.jspecify.annotations.NullMarked;
