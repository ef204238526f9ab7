/** Renders plans as Spark SQL that gives the embedded engine's answers. */
@NullMarked
package io.lakehouse.spark.sql;

import org.jspecify.annotations.NullMarked;
