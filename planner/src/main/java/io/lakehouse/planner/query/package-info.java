/** Plans analyzed queries, and remembers the plans. */
@NullMarked
package io.lakehouse.planner.query;

import org.jspecify.annotations.NullMarked;
