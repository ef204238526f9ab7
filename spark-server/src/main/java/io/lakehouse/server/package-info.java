/** A real Spark Connect server. */
@NullMarked
package io.lakehouse.server;

import org.jspecify.annotations.NullMarked;
