/** The JDBC driver. The public classes of this package are the API; its {@code internal} packages are not. */
@NullMarked
package io.lakehouse.jdbc;

import org.jspecify.annotations.NullMarked;
