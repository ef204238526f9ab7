/** The one registry of scalar, aggregate and window functions. */
@NullMarked
package io.lakehouse.execution.function.builtin;

import org.jspecify.annotations.NullMarked;
