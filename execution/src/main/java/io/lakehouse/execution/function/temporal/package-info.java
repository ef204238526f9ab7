/** Arithmetic, fields, zones and formats of dates, times, timestamps and intervals. */
@NullMarked
package io.lakehouse.execution.function.temporal;

import org.jspecify.annotations.NullMarked;
