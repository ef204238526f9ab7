/** Reads Calcite's relational algebra into the optimizer's tree, with subqueries as joins. */
@NullMarked
package io.lakehouse.planner.optimizer.importer;

import org.jspecify.annotations.NullMarked;
