/** The time to one row: point queries, small commits and start-up. */
@NullMarked
package io.lakehouse.benchmarks.latency;

import org.jspecify.annotations.NullMarked;
