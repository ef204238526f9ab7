/** The caches that all connections in a JVM share. */
@NullMarked
package io.lakehouse.storage.cache;

import org.jspecify.annotations.NullMarked;
