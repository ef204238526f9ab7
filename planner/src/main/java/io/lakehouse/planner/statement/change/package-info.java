/** INSERT, UPDATE, DELETE, MERGE and TRUNCATE, each planned as a query that feeds a write. */
@NullMarked
package io.lakehouse.planner.statement.change;

import org.jspecify.annotations.NullMarked;
