/** Builds, inspects and simplifies the scalar expressions inside relations. */
@NullMarked
package io.lakehouse.planner.optimizer.scalar;

import org.jspecify.annotations.NullMarked;
