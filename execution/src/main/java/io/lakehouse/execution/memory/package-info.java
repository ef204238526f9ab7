/** The memory budget that all the queries in a JVM share. */
@NullMarked
package io.lakehouse.execution.memory;

import org.jspecify.annotations.NullMarked;
