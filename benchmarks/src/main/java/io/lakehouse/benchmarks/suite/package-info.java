/** Runs a suite of queries on Lakehouse and DuckDB over the same files, comparing answers and times. */
@NullMarked
package io.lakehouse.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
