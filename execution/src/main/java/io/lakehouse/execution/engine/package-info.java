/** The executor's front door: compiles plans to operators, and runs them. */
@NullMarked
package io.lakehouse.execution.engine;

import org.jspecify.annotations.NullMarked;
