/** Physical plans: immutable descriptions of what the executor runs. */
@NullMarked
package io.lakehouse.execution.plan;

import org.jspecify.annotations.NullMarked;
