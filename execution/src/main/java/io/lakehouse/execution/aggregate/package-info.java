/** Parallel hash aggregation that spills, with grouping sets and DISTINCT. */
@NullMarked
package io.lakehouse.execution.aggregate;

import org.jspecify.annotations.NullMarked;
