/** CREATE, ALTER and DROP, and the upkeep of tables. */
@NullMarked
package io.lakehouse.planner.statement.definition;

import org.jspecify.annotations.NullMarked;
