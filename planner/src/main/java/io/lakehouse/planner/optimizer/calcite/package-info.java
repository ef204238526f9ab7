/** Applies Calcite's rules to the analyzed query, before it is read into the optimizer's own tree. */
@NullMarked
package io.lakehouse.planner.optimizer.calcite;

import org.jspecify.annotations.NullMarked;
