/** Turns SQL text into statements. */
@NullMarked
package io.lakehouse.planner.parser;

import org.jspecify.annotations.NullMarked;
