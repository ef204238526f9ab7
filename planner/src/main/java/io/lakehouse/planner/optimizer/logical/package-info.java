/** The immutable tree of relations that the optimizer's passes rewrite, and the facts that can be read from it. */
@NullMarked
package io.lakehouse.planner.optimizer.logical;

import org.jspecify.annotations.NullMarked;
