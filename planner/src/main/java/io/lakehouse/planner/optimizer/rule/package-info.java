/** Rewrites that need no statistics: each class is one pass, from a relation to an equivalent one. */
@NullMarked
package io.lakehouse.planner.optimizer.rule;

import org.jspecify.annotations.NullMarked;
