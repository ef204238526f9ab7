/** The optimizer's list of passes. */
@NullMarked
package io.lakehouse.planner.optimizer;

import org.jspecify.annotations.NullMarked;
