/** Servers on 127.0.0.1 for tests and benchmarks. */
@NullMarked
package io.lakehouse.testing;

import org.jspecify.annotations.NullMarked;
