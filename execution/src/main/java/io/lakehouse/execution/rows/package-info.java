/** Hashes, orders and copies rows of any type, a column at a time. */
@NullMarked
package io.lakehouse.execution.rows;

import org.jspecify.annotations.NullMarked;
