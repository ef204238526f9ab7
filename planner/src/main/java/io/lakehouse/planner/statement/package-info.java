/** What every statement works with: its context, its queries and its constants. */
@NullMarked
package io.lakehouse.planner.statement;

import org.jspecify.annotations.NullMarked;
