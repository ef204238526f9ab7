/** What upserts cost to write and then to read, in each format and mode. */
@NullMarked
package io.lakehouse.benchmarks.upserts;

import org.jspecify.annotations.NullMarked;
