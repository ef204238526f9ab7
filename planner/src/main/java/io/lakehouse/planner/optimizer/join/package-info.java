/** Chooses the order of joins, the place of semi joins and the side that each join builds its table from. */
@NullMarked
package io.lakehouse.planner.optimizer.join;

import org.jspecify.annotations.NullMarked;
