/** The definitions of the window functions. */
@NullMarked
package io.lakehouse.execution.function.window;

import org.jspecify.annotations.NullMarked;
