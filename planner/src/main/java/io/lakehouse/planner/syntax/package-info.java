/** Parsed statements: plain records, with Calcite's nodes for the queries and expressions inside them. */
@NullMarked
package io.lakehouse.planner.syntax;

import org.jspecify.annotations.NullMarked;
