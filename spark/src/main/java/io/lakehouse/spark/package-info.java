/** Runs statements on a Spark cluster. Not public API. */
@NullMarked
package io.lakehouse.spark;

import org.jspecify.annotations.NullMarked;
