/** The SQL shell. It reaches the engine through JDBC alone. */
@NullMarked
package io.lakehouse.cli;

import org.jspecify.annotations.NullMarked;
