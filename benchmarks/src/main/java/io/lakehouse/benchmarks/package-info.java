/** The command that runs the benchmarks. */
@NullMarked
package io.lakehouse.benchmarks;

import org.jspecify.annotations.NullMarked;
