/** How cost grows with the size of a statement or a table. */
@NullMarked
package io.lakehouse.benchmarks.scaling;

import org.jspecify.annotations.NullMarked;
