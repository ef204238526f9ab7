/** Hash and nested-loop joins of every kind, in memory or partition by partition. */
@NullMarked
package io.lakehouse.execution.join;

import org.jspecify.annotations.NullMarked;
