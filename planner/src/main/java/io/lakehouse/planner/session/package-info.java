/** Opens sessions, and hands each statement to the code that runs it. */
@NullMarked
package io.lakehouse.planner.session;

import org.jspecify.annotations.NullMarked;
