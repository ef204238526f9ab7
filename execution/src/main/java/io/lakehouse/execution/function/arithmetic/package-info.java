/** The arithmetic operators on numbers. */
@NullMarked
package io.lakehouse.execution.function.arithmetic;

import org.jspecify.annotations.NullMarked;
