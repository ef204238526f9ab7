/** Choosing the files of a scan from the metadata of a very large table. */
@NullMarked
package io.lakehouse.benchmarks.planning;

import org.jspecify.annotations.NullMarked;
