/** Resolves the names and types of a parsed query and turns it into relational algebra. */
@NullMarked
package io.lakehouse.planner.analysis;

import org.jspecify.annotations.NullMarked;
