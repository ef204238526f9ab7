/** Evaluates expressions over batches. */
@NullMarked
package io.lakehouse.execution.evaluation;

import org.jspecify.annotations.NullMarked;
