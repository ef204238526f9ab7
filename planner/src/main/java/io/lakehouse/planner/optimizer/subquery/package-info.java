/** Turns lateral joins, which is what correlated subqueries are imported as, into ordinary ones. */
@NullMarked
package io.lakehouse.planner.optimizer.subquery;

import org.jspecify.annotations.NullMarked;
