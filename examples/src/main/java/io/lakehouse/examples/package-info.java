/** Programs that embed Lakehouse. Each takes a warehouse directory, or else uses a temporary one. */
@NullMarked
package io.lakehouse.examples;

import org.jspecify.annotations.NullMarked;
