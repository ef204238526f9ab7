/** Functions on JSON text and on VARIANT values. */
@NullMarked
package io.lakehouse.execution.function.json;

import org.jspecify.annotations.NullMarked;
