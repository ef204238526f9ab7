/** The running state of aggregate functions, held in arrays that are indexed by group. */
@NullMarked
package io.lakehouse.execution.accumulator;

import org.jspecify.annotations.NullMarked;
