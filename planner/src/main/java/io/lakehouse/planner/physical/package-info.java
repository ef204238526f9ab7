/** Translates an optimized logical plan into the executor's plan, in which columns are named by position. */
@NullMarked
package io.lakehouse.planner.physical;

import org.jspecify.annotations.NullMarked;
