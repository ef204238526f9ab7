/** The operators that need no table of their own: values, filter, project, limit, union and their like. */
@NullMarked
package io.lakehouse.execution.relational;

import org.jspecify.annotations.NullMarked;
