/** Iceberg's JDBC catalog: two tables in a SQL database. The one part of storage that is a client of JDBC. */
@NullMarked
package io.lakehouse.storage.iceberg.jdbc;

import org.jspecify.annotations.NullMarked;
