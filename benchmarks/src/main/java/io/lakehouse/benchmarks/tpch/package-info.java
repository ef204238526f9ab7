/** The data and queries of TPC-H. */
@NullMarked
package io.lakehouse.benchmarks.tpch;

import org.jspecify.annotations.NullMarked;
