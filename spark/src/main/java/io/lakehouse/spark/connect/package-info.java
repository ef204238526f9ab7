/** A client of the Spark Connect protocol. */
@NullMarked
package io.lakehouse.spark.connect;

import org.jspecify.annotations.NullMarked;
