/** How types and temporal values look through JDBC. */
@NullMarked
package io.lakehouse.jdbc.internal.type;

import org.jspecify.annotations.NullMarked;
