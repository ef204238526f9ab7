/** What a function is, how a call finds one, and the rules of SQL's types. */
@NullMarked
package io.lakehouse.execution.function;

import org.jspecify.annotations.NullMarked;
