/** Functions on strings, LIKE and regular expressions. */
@NullMarked
package io.lakehouse.execution.function.string;

import org.jspecify.annotations.NullMarked;
