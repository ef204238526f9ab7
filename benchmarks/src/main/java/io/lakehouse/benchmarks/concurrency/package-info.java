/** How throughput and latency change with threads and connections. */
@NullMarked
package io.lakehouse.benchmarks.concurrency;

import org.jspecify.annotations.NullMarked;
