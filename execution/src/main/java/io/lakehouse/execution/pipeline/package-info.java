/** Runs operators over morsels of rows, on the caller's thread and a shared pool. */
@NullMarked
package io.lakehouse.execution.pipeline;

import org.jspecify.annotations.NullMarked;
