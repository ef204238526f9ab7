/** Queries on a bucket that is some way off. */
@NullMarked
package io.lakehouse.benchmarks.remote;

import org.jspecify.annotations.NullMarked;
