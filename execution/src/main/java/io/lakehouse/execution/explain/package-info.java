/** Plans as text, and the measurements that EXPLAIN ANALYZE adds to them. */
@NullMarked
package io.lakehouse.execution.explain;

import org.jspecify.annotations.NullMarked;
