/** Reads tables, with predicates and join filters pushed into storage. */
@NullMarked
package io.lakehouse.execution.scan;

import org.jspecify.annotations.NullMarked;
