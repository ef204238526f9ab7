/** Every connection option and session setting, and the values that a session holds for them. */
@NullMarked
package io.lakehouse.planner.option;

import org.jspecify.annotations.NullMarked;
