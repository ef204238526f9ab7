/** Real Spark in a child JVM, driven by SQL over its standard input and output. */
@NullMarked
package io.lakehouse.peer;

import org.jspecify.annotations.NullMarked;
