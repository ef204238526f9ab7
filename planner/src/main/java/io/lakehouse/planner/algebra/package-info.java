/** The types, operators and relational nodes that we add to Calcite's algebra. */
@NullMarked
package io.lakehouse.planner.algebra;

import org.jspecify.annotations.NullMarked;
