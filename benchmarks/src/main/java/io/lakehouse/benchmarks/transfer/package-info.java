/** Moving many rows in and out: loading a table and fetching a result. */
@NullMarked
package io.lakehouse.benchmarks.transfer;

import org.jspecify.annotations.NullMarked;
