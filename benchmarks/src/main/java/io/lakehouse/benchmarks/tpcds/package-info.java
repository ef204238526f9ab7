/** The TPC-DS suite. */
@NullMarked
package io.lakehouse.benchmarks.tpcds;

import org.jspecify.annotations.NullMarked;
