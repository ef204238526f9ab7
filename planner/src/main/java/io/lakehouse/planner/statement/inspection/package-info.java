/** SHOW and DESCRIBE. */
@NullMarked
package io.lakehouse.planner.statement.inspection;

import org.jspecify.annotations.NullMarked;
